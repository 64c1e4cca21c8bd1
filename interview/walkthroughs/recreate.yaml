format: 1
title: When would you pick Recreate?
summary: The strategy that accepts downtime, and what that buys.
scenario: one-replica

answer:
  - say: >-
      When two versions must never run together. Recreate stops every old Pod first.
    from: podDeleted
    track: Recreate
  - say: >-
      Only when the last has gone does it start new ones, so I pay a shutdown and a start in
      downtime, here {downtime}.
    from: replicaSetCreated
    track: Recreate
  - say: >-
      The classic case is a ReadWriteOnce volume: under RollingUpdate, a new Pod on another node
      waits for it for ever.
    scenario: single-writer-volume
    from: volumeBusy
    track: RollingUpdate
    when: outcome = stalled
  - say: >-
      A leader lock deadlocks the same way, and an incompatible schema is a third reason. Otherwise
      I roll.
    scenario: leader-lock
    from: {event: containerStarted, of: v2}
    track: RollingUpdate
    when: outcome = stalled

followUps:
  - ask: What if the new version is broken?
    say: >-
      Then nothing serves until someone undoes it, since the old Pods have already gone. Here that
      is {downtime} down.
    scenario: crash-on-start
    from: {event: containerExited, of: v2}
    track: Recreate
  - ask: Is maxSurge 0 with maxUnavailable 100% the same?
    say: >-
      Not quite. RollingUpdate does not wait for terminating Pods, so old and new containers can
      still overlap.
  - ask: Does Recreate guarantee at most one Pod?
    say: >-
      Only during a rollout. A Pod that is deleted or evicted is replaced at once, while it is still
      shutting down. For at most one, use a StatefulSet.

traps:
  - >-
    ReadWriteOnce means one node, not one Pod. Two Pods on the same node share it; ReadWriteOncePod
    forbids that.
  - When you switch to Recreate, remove rollingUpdate too, or the API server refuses the change.
