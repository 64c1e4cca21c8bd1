format: 1
title: Twelve Pods in a minute
summary: "Easy · Meet a goal. Make a careful rollout three times as fast."
brief: >-
  This rollout replaces one Pod at a time, and the team is tired of waiting. Speed it up, on the
  same two nodes, and lose no more than one Pod of capacity.

ships: api:v2
goal:
  - {say: It finishes in under a minute, when: duration < 1 min}
  - {say: At least eleven Pods serve throughout, when: fewestServing >= 11}

hints:
  - A rollout takes about one start time for each wave. How many waves fit in a minute?
  - A wave is maxSurge plus maxUnavailable Pods. The goal allows only one of them to be large.
  - The nodes have room for sixteen Pods.

solution:
  text: >-
    Three waves of four fit in a minute. The nodes have room for four more Pods, so surge by that
    many and keep every old Pod until its successor is Ready.
  set:
    spec.strategy.rollingUpdate.maxSurge: 4
remember: >-
  A rollout takes a start time for each wave, and a wave is as large as the two bounds together, if
  there is room.
