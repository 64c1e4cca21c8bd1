format: 1
title: Rollouts
lessons:
  - one-replica
  - rolling-vs-recreate
  - surge-and-unavailable
  - rounding
  - rollout-time
  - one-success
  - min-ready
  - terminating-pile-up
  - sidecar-stops-first
  - what-starts-a-rollout
  - single-writer-volume
  - leader-lock
  - four-strategies
