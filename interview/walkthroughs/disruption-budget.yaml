format: 1
title: Does a PodDisruptionBudget protect a rollout?
summary: An eviction asks the budget, and a deletion does not.
scenario: disruption-budget

answer:
  - title: No, a budget only limits evictions
    say: This one sets `minAvailable` to all {replicas|replica}.
    from: start
    tracks: [Drain]
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods]
    labels: [{on: pods, text: PodDisruptionBudget, note: "minAvailable: 4"}]
  - title: "`kubectl drain` uses the Eviction API"
    say: So does the cluster autoscaler.
    from: command
    tracks: [Drain]
    show: [deployment, replicaSets, nodes, service]
  - title: The budget refuses the eviction
    say: The drain keeps retrying, and no Pod moves.
    from: evictionRefused
    tracks: [Drain]
    show: [deployment, replicaSets, nodes, service]
  - title: A rollout does not evict
    say: Its ReplicaSet deletes Pods directly, and never asks the budget.
    from: podDeleted
    tracks: [Rollout]
    show: [deployment, replicaSets, nodes, service]
  - title: So it completes under the same budget
    say: >-
      What protects a rollout is `maxUnavailable` and a readiness probe. The budget is for node
      maintenance.
    from: rolloutComplete
    tracks: [Rollout]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [deployment, bounds, service]

followUps:
  - ask: Does it help when a node dies?
    say: >-
      No, that is not a voluntary disruption. The Pods are deleted and replaced, whatever a budget
      says.
  - ask: Can a rollout hold up a drain?
    say: >-
      Yes. Pods that the rollout has taken away count against the budget, so less is left for
      evictions.

traps:
  - A budget that demands every replica blocks each node upgrade, and makes no release safer.
  - kubectl delete pod ignores budgets too.
