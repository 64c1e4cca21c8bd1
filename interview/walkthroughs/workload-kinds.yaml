format: 1
title: How is a StatefulSet different?
summary: Deployment, StatefulSet and DaemonSet, and how each rolls out.
scenario: three-kinds

answer:
  - title: A Deployment's Pods are interchangeable
    say: It has a ReplicaSet for each template, and `maxSurge` lets new Pods start beside the old.
    from: {event: podCreated, of: v2, after: 3}
    tracks: [Deployment]
    show: [deployment, replicaSets, nodes, service]
  - title: A StatefulSet's Pods have an identity
    say: Each has an ordinal, a stable name and, from `volumeClaimTemplates`, its own claim.
    from: start
    tracks: [StatefulSet]
    show: [deployment, nodes, service]
  - title: So it replaces one at a time, from the highest ordinal
    say: The old Pod must be gone first. A `partition` stops the update part of the way.
    from: {event: podCreated, of: v2, after: 3}
    tracks: [StatefulSet]
    show: [deployment, bounds, nodes, service]
    highlight: [pods v2]
  - title: A DaemonSet has one Pod on each eligible node
    say: It updates node by node, by `maxUnavailable` or by `maxSurge`, but not both.
    from: {event: podCreated, of: v2, after: 3}
    tracks: [DaemonSet]
    show: [deployment, nodes, service]
    highlight: [pods v2]

followUps:
  - ask: Does rollout undo rescue a stuck StatefulSet?
    say: >-
      Not under OrderedReady. The controller waits for the broken Pod to be Ready, so after the undo
      I delete that Pod.
    scenario: statefulset-undo
    from: {event: templateChanged, occurrence: 2, after: 7}
    tracks: [OrderedReady]
    show: [deployment, nodes, service]
    highlight: [pods v2]
  - ask: What happens to the claims when you scale down?
    say: >-
      They stay, and a later scale-up mounts them again. persistentVolumeClaimRetentionPolicy can
      delete them instead.
  - ask: What does OnDelete do?
    say: The controller replaces no Pod by itself. One that I delete comes back with the new template.

traps:
  - Parallel changes how Pods are created and removed. An update still takes one at a time.
  - Neither kind has rollout pause or a progress deadline.
