format: 1
title: A rollout has not moved for ten minutes. Why?
summary: Healthy Pods, a good image, and still no progress.
scenario: no-room-to-surge

answer:
  - title: If nothing crashes, it probably has no room
    say: >-
      With {replicas|replica}, `maxUnavailable` rounds down to {maxUnavailable}. A new Pod must
      start before an old one may go.
    from: replicaSetCreated
    tracks: [CPU]
    show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
    highlight: [bounds, replicaSet v2]
  - title: Perhaps no node has enough CPU
    say: The Pod is Pending, with `Insufficient cpu`.
    from: podUnschedulable
    tracks: [CPU]
    phase: filter
    show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
  - title: "`podAntiAffinity` may rule out every node"
    say: The old Pods count too.
    from: podUnschedulable
    tracks: [Anti-affinity]
    phase: filter
    show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
  - title: Or a ResourceQuota refuses the Pod
    say: Then I find the error on the ReplicaSet.
    from: podRefused
    tracks: [Quota]
    show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
  - title: I add room, or raise `maxUnavailable`
    say: That lets an old Pod go first, and frees its place.
    scenario: gpu-deadlock
    from: scaledDown
    tracks: [Make room first]
    show: [deployment, bounds, replicaSets, nodes, resources, service]

followUps:
  - ask: What does it cost to let an old Pod go first?
    say: Capacity. Here only {fewestReady} of {replicas} Pods serve for the whole rollout.
    scenario: gpu-deadlock
    from: {event: podBound, of: v2, after: 60}
    tracks: [Make room first]
    show: [deployment, bounds, replicaSets, nodes, resources, service]
    highlight: [bounds, service]
  - ask: Does it ever give up?
    say: No. After {deadline} it reports `ProgressDeadlineExceeded`, and goes on waiting.
    from: deadlineExceeded
    tracks: [CPU]
    show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]

traps:
  - Free CPU in the cluster is not free CPU on one node.
  - Check that it is not simply paused. That creates no Pod, and reports no error.
