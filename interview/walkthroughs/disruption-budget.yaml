format: 1
title: Does a PodDisruptionBudget protect a rollout?
summary: Eviction against deletion.
scenario: disruption-budget

answer:
  - say: >-
      No. A budget only gates the eviction API, which is what kubectl drain and the cluster
      autoscaler use.
    from: command
    track: Drain
  - say: >-
      This one allows no disruption at all, so the eviction is refused, and the drain keeps trying
      for ever.
    from: evictionRefused
    track: Drain
  - say: >-
      A rollout does not evict. Its ReplicaSet simply deletes Pods, and the budget is never asked.
    from: podDeleted
    track: Rollout
  - say: >-
      So under the same budget, the rollout completes in {duration}. What protects it is
      maxUnavailable and a readiness probe; the budget is for maintenance of the nodes.
    from: rolloutComplete
    track: Rollout

followUps:
  - ask: Does it help when a node dies?
    say: >-
      No. That is not voluntary: the Pods are deleted and replaced, whatever a budget says.
  - ask: Can a rollout hold up a drain?
    say: >-
      Yes. Pods that the rollout has taken away count against the budget, so less is left for
      evictions.

traps:
  - A budget that demands every replica blocks each node upgrade, and makes no release safer.
  - kubectl delete pod ignores budgets too.
