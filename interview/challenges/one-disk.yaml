format: 1
title: One disk, one writer
summary: "Easy · Meet a goal. Ship a wiki whose data is on one volume."
brief: >-
  The wiki keeps its pages on a ReadWriteOnce volume, and its rollout never ends. A short break is
  acceptable, if it is announced.

ships: wiki:v2
goal:
  - {say: It is down for 20 s at most, when: downtime <= 20 s}

hints:
  - Step through the run. What does the new Pod wait for, and what does the old one?
  - The volume attaches to one node at a time, so the two Pods cannot overlap.
  - Choose a strategy that stops the old Pod first.

solution:
  text: >-
    The new Pod lands on the other node and waits for the volume, which the old Pod keeps until the
    new one is Ready. Recreate stops the old Pod first, at the price of a shutdown and a start.
  set:
    spec.strategy: {type: Recreate}
remember: >-
  What only one Pod can hold, a volume or a lock, needs the old Pod gone first. That is what
  Recreate is for.
