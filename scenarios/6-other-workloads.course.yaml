format: 1
title: StatefulSets and DaemonSets
lessons:
  - three-kinds
  - canary-by-partition
  - statefulset-undo
  - gpu-driver
