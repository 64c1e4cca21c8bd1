format: 1
title: What do maxSurge and maxUnavailable do?
summary: The two limits, their defaults and how they round.
scenario: rounding

answer:
  - title: They are the two limits of a rolling update
    say: Both default to {maxSurgeWritten} of the replicas.
    from: start
    tracks: [6 replicas]
    show: [deployment, bounds, replicaSets, scheduler, nodes, service]
    highlight: [bounds]
  - title: "`maxSurge` is how many extra Pods it may create"
    say: It rounds up, so {replicas|replica} get a surge of {maxSurge} and at most {ceiling|Pod}.
    from: replicaSetCreated
    tracks: [6 replicas]
    show: [deployment, bounds, replicaSets, scheduler, nodes, service]
    highlight: [bounds, replicaSet v2, pods v2]
  - title: "`maxUnavailable` is how many may be missing"
    say: It rounds down, to {maxUnavailable}, so {floor} must stay available.
    from: scaledDown
    tracks: [6 replicas]
    show: [deployment, bounds, replicaSets, scheduler, nodes, service]
    highlight: [bounds, replicaSet v1]
  - title: So an old Pod stops at once
    say: No new Pod is Ready yet.
    from: {event: scaledDown, after: 2}
    tracks: [6 replicas]
    show: [deployment, bounds, replicaSets, scheduler, nodes, service]
    highlight: [pods terminating, service]
    when: ready v2 = 0
  - title: Both round towards availability
    say: A single replica starts its replacement first, and stays up.
    from: {event: replicaSetCreated, after: 2}
    tracks: [1 replica]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, pods]
    when: downtime = 0

followUps:
  - ask: Can both be zero?
    say: >-
      No, the API server refuses that, since the rollout could never move. If percentages both round
      to zero, `maxUnavailable` becomes 1.
  - ask: Is replicas + maxSurge the most Pods that can exist?
    say: >-
      No, terminating Pods are not counted. With a slow shutdown {pods} exist here, although the
      limit is {ceiling}.
    scenario: terminating-pile-up
    from: rolloutComplete
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, pods terminating]
    when: pods > ceiling
  - ask: What is the fastest safe setting?
    say: >-
      `maxSurge: {maxSurgeWritten}` with `maxUnavailable: {maxUnavailable}`. It takes one round of
      {duration}, if there is room for twice the Pods.
    scenario: surge-and-unavailable
    from: {event: replicaSetCreated, after: 3}
    tracks: [Surge 100%]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, pods v2]

traps:
  - >-
    The first old Pod waits for a new one only if maxUnavailable comes to zero. With the defaults,
    that means three replicas or fewer.
  - Percentages are of the desired replicas, not of the Pods that exist.
