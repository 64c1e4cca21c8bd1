# The start page's short path. Its first lesson has the banner.
format: 1
title: First class
lessons:
  - tour
  - rolling-vs-recreate
  - filter-score-bind
  - stalled-v3
  - gpu-8-on-10
