format: 1
title: How does kubectl rollout undo work?
summary: Revisions, their numbers, and what does not come back.
scenario: stalled-v3

answer:
  - title: Each revision is a ReplicaSet
    say: Old ones are kept, up to `revisionHistoryLimit`, which is {historyLimit} by default.
    from: {event: deadlineExceeded, after: 45}
    show: [deployment, replicaSets, nodes, service]
    highlight: [replicaSet v1, replicaSet v2, replicaSet v3]
  - title: Undo copies the previous Pod template back
    say: Nothing else in the spec changes.
    from: {event: templateChanged, occurrence: 3}
    show: [deployment, replicaSets, nodes, service]
  - title: The controller reuses the matching ReplicaSet
    say: It scales the broken one down.
    from: {event: podDeleted, of: v3}
    show: [deployment, replicaSets, nodes, service]
  - title: The old template gets the next revision number
    say: So the history now reads {history}.
    from: {event: command, occurrence: 9}
    view: history
    show: [path]
  - title: It is an ordinary rollout, with the same limits
    say: If the old Pods have gone, they need room and time to start again.
    scenario: no-history
    from: {event: scaledUp, of: v1, after: 3}
    tracks: [History limit 10]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, replicaSet v1, pods v1]

followUps:
  - ask: What does undo not bring back?
    say: >-
      The replica count, the strategy, data, and the contents of a ConfigMap. Here the old template
      reads the bad value too.
    scenario: config-change
    from: {event: containerExited, of: v1, occurrence: last}
    show: [deployment, replicaSets, nodes, service]
  - ask: When does it fail?
    say: >-
      While the Deployment is paused, or when no old revision is left, as with
      `revisionHistoryLimit: {historyLimit}`.
    scenario: no-history
    from: {event: command, occurrence: 3}
    tracks: [History limit 0]
    view: history
    show: [commands]
  - ask: What does a second undo do?
    say: >-
      It returns to the version that I just left, which is now the previous revision.
      `--to-revision` goes further back.
    from: end
    view: history
    show: [path]

traps:
  - The old revision number does not come back. The template gets the next one.
  - Undo changes the cluster and not Git, so the next apply or sync brings the bad version back.
