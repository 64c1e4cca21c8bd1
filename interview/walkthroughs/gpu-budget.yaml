format: 1
title: How many GPUs does a rollout need?
summary: Why replicas plus surge is not the answer.
scenario: gpu-8-on-10

answer:
  - title: I start with the replicas
    say: They hold {budgetSteady}, one for each Pod.
    from: start
    tracks: [10 GPUs]
    show: [deployment, bounds, replicaSets, nodes, resources, service]
  - title: "`maxSurge` adds {budgetSurge|}"
    say: New Pods load the model while the old ones serve.
    from: {event: podBound, of: v2, after: 120}
    tracks: [10 GPUs]
    show: [deployment, bounds, replicaSets, nodes, resources, service]
    highlight: [bounds, pods v2]
  - title: Terminating Pods add {budgetTerminating|} more
    say: >-
      They no longer count against `maxSurge`, but hold their GPUs until they exit. So on
      {capacity}, new Pods wait.
    from: {event: podUnschedulable, after: 55}
    tracks: [10 GPUs]
    view: capacity
    show: [lanes]
    highlight: [pods pending, pods terminating]
  - title: With {budgetRecovery|} spare, my budget is {budgetNeeded|}
    say: The spare replaces a Pod that fails.
    from: rolloutComplete
    tracks: [10 GPUs]
    view: capacity
    show: [budget]
  - title: Then no Pod waits
    say: The rollout takes {duration} instead of {duration of 10 GPUs}.
    from: {event: rolloutComplete, track: 10 GPUs}
    tracks: [10 GPUs, 13 GPUs]
    track: 13 GPUs
    view: capacity
    show: [held]
    when: longestWait = 0

followUps:
  - ask: What if there is no spare GPU at all?
    say: >-
      With `maxUnavailable: {maxUnavailable}` it deadlocks. I let an old Pod go first, and serve on
      fewer meanwhile.
    scenario: gpu-deadlock
    from: podUnschedulable
    tracks: [Surge first]
    show: [deployment, bounds, replicaSets, scheduler, nodes, resources]
  - ask: GPUs are free, and the Pod is Pending. Why?
    say: >-
      A Pod needs all its GPUs on one node, and of the right kind. I count what it can use, not what
      is free.
    scenario: gpu-free-but-unusable
    from: podUnschedulable
    tracks: [Scattered]
    phase: filter
    show: [deployment, scheduler, nodes, resources]
  - ask: Does a rollback need room too?
    say: Yes. It is a rollout like any other, and waits for GPUs that terminating Pods still hold.
    scenario: gpu-undo
    from: {event: podUnschedulable, of: v1, after: 20}
    tracks: [Image kept]
    view: capacity
    show: [lanes]
    highlight: [pods pending, pods terminating]

traps:
  - maxSurge limits the sizes of the ReplicaSets, not the Pods that exist.
  - A GPU cannot be overcommitted as CPU can. Its request must equal its limit.
