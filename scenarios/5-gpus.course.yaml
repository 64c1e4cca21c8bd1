format: 1
title: GPUs
lessons:
  - gpu-8-on-10
  - gpu-deadlock
  - gpu-surge-buys-a-node
  - gpu-under-load
  - gpu-free-but-unusable
  - gpu-undo
  - gpu-drain-timers
  - gpu-warm-up
  - gpu-shared-bandwidth
  - gpu-guarded
  - gpu-node-lost
