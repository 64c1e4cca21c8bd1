format: 1
title: Other workloads
lessons:
  - three-kinds
  - canary-by-partition
  - statefulset-undo
  - gpu-driver
