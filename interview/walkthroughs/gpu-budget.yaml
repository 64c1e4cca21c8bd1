format: 1
title: How many GPUs does a rollout need?
summary: Why replicas plus surge is not the answer.
scenario: gpu-8-on-10

answer:
  - say: >-
      More than the replicas. I start with the steady state: {budgetSteady}, one for each Pod.
    from: start
    track: 10 GPUs
    view: capacity
  - say: >-
      The surge adds {budgetSurge|}, since new Pods load while the old ones serve.
    from: replicaSetCreated
    track: 10 GPUs
    view: capacity
  - say: >-
      Then the part that people miss: a terminating Pod no longer counts against maxSurge, but holds
      its GPU until it has shut down. So demand reaches {peakDemand|}, and given {capacity|}, new
      Pods wait.
    from: podUnschedulable
    track: 10 GPUs
    view: capacity
  - say: >-
      With {budgetRecovery|} more for a failure, I budget {budgetNeeded|}. Then nothing waits, and
      it takes {duration} instead of {duration of 10 GPUs}.
    from: rolloutComplete
    track: 13 GPUs
    view: capacity
    when: longestWait = 0

followUps:
  - ask: What if there is no spare GPU at all?
    say: >-
      With maxUnavailable {maxUnavailable} it deadlocks. Let an old Pod go first, and serve on fewer
      meanwhile.
    scenario: gpu-deadlock
    from: podUnschedulable
    track: Surge first
    view: capacity
  - ask: GPUs are free, and the Pod is Pending. Why?
    say: >-
      A Pod needs all its GPUs on one node, and of the right kind. Count what is schedulable, not
      what is free.
    scenario: gpu-free-but-unusable
    from: podUnschedulable
    track: Scattered
    view: scheduler
  - ask: Does a rollback need room too?
    say: >-
      Yes. It is a rollout like any other, and waits for GPUs that terminating Pods still hold.
    scenario: gpu-undo
    from: {event: podUnschedulable, of: v1}
    track: Image kept
    view: capacity

traps:
  - maxSurge caps the sizes of the ReplicaSets, not the Pods that exist.
  - >-
    A GPU cannot be overcommitted as CPU can: its request must equal its limit.
