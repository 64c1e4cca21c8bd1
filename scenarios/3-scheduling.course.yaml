format: 1
title: Scheduling
lessons:
  - filter-score-bind
  - no-room-to-surge
  - preemption
  - disruption-budget
  - autoscaler-spike
