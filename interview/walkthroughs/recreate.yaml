format: 1
title: When would you pick Recreate?
summary: The strategy that accepts downtime, and what you get for it.
scenario: one-replica

answer:
  - title: When two versions must never run together
    say: "With `strategy.type: Recreate`, every old Pod stops first."
    from: podDeleted
    tracks: [Recreate]
    show: [deployment, replicaSets, nodes, service]
  - title: New Pods start only when the old have gone
    say: That costs a shutdown and a start in downtime, here {downtime}.
    from: {event: podBound, of: v2, after: 3}
    tracks: [Recreate]
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods v2, service]
  - title: The classic case is a `ReadWriteOnce` volume
    say: Under RollingUpdate, a new Pod on another node waits for it forever.
    scenario: single-writer-volume
    from: volumeBusy
    tracks: [RollingUpdate]
    show: [deployment, replicaSets, nodes, service]
    when: outcome = stalled
  - title: A leader lock can deadlock too
    say: The new Pod needs what the old one holds.
    scenario: leader-lock
    from: {event: containerStarted, of: v2, after: 20}
    tracks: [RollingUpdate]
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods]
    when: outcome = stalled
  - title: Otherwise I use RollingUpdate
    say: It overlaps the versions, and leaves no gap.
    from: end
    view: pods
    show: [lives]

followUps:
  - ask: Is maxSurge 0 with maxUnavailable 100% the same?
    say: >-
      Not quite. A rolling update does not wait for terminating Pods, so old and new containers can
      still overlap.
  - ask: Does Recreate guarantee at most one Pod?
    say: >-
      Only in a rollout, since a deleted Pod is replaced while it is still shutting down. For at
      most one, use a StatefulSet.
  - ask: What if the new version is broken?
    say: Then nothing serves until someone undoes it, since the old Pods have already gone.
    scenario: crash-on-start
    from: {event: containerExited, of: v2, after: 5}
    tracks: [Recreate]
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods, service]

traps:
  - >-
    ReadWriteOnce means one node, not one Pod. Two Pods on the same node share it; ReadWriteOncePod
    forbids that.
  - When you switch to Recreate, remove rollingUpdate too, or the API server refuses the change.
