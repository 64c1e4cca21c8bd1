format: 1
title: First steps
lessons:
  - tour
  - pods-are-replaced
  - scaling
  - first-rollout
