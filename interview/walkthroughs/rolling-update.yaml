format: 1
title: How does a rolling update work?
summary: Two ReplicaSets, and the two limits between them.
scenario: rolling-vs-recreate

answer:
  - title: I change the Pod template
    say: That alone starts a rollout.
    from: templateChanged
    tracks: [RollingUpdate]
    show: [deployment, bounds, replicaSets, nodes, service]
  - title: The Deployment creates a new ReplicaSet
    say: It scales that up as far as `maxSurge` allows, here by {maxSurge|Pod}.
    from: {event: podBound, of: v2, after: 2}
    tracks: [RollingUpdate]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, replicaSet v2, pods v2]
  - title: The new Pod passes its readiness probe
    say: Now the Service sends it traffic.
    from: {event: podReady, of: v2}
    tracks: [RollingUpdate]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [pods v2, service]
  - title: Then the old ReplicaSet scales down
    say: >-
      `maxUnavailable` limits that. Here it is {maxUnavailable}, so {floor|Pod stays|Pods stay}
      available.
    from: scaledDown
    tracks: [RollingUpdate]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, replicaSet v1, pods terminating]
  - title: That repeats until every Pod is new
    say: There is no downtime, and the old ReplicaSet stays at zero for a rollback.
    from: end
    tracks: [RollingUpdate]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [replicaSet v1, replicaSet v2, service]
    when: downtime = 0

followUps:
  - ask: Does scaling start a rollout?
    say: >-
      No. Only a change to the Pod template creates a ReplicaSet, and scaling resizes the one that
      is there.
    scenario: scaling
    from: scaledUp
    show: [deployment, replicaSets, scheduler, nodes, service]
  - ask: Do both versions serve at once?
    say: Yes, for most of the rollout. So the API and the database schema must suit both.
    from: {event: podReady, of: v2, occurrence: 2, after: 5}
    tracks: [RollingUpdate]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [pods ready, service]
  - ask: How do Ready and available differ?
    say: >-
      Available means Ready for `minReadySeconds`, here {minReadySeconds}. Traffic follows Ready,
      and the rollout follows available.
    scenario: min-ready
    from: {event: podReady, of: v2, after: 8}
    tracks: [minReadySeconds 15]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, pods v2]

traps:
  - No Pod is updated in place. Each is deleted, and a new one is made from the new template.
  - The Deployment never touches a Pod. It scales ReplicaSets, and they create and delete Pods.
