format: 1
title: Bad releases
lessons:
  - stalled-v3
  - crash-on-start
  - no-readiness-probe
  - no-history
  - config-change
  - slow-start
  - liveness-on-a-dependency
  - wedged-process
  - six-desired-four-ready
  - ready-but-failing
  - load-balancer-502s
