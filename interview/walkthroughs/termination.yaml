format: 1
title: What happens when a Pod is deleted?
summary: Graceful shutdown, and why healthy rollouts drop requests.
scenario: ready-but-failing

answer:
  - title: Two things start at once
    say: The Pod is removed from the Service's endpoints, and the kubelet sends `SIGTERM`.
    from: podDeleted
    tracks: [No preStop]
    show: [deployment, nodes, service]
    highlight: [pods terminating, service]
  - title: The signal arrives before the routing changes
    say: For {endpointLag}, requests still reach the stopping Pod, and fail.
    from: {event: routeRemoved, after: 3}
    tracks: [No preStop]
    view: traffic
    show: [requests]
    when: harmedSoFar > 0
  - title: So I add a `preStop` sleep of {preStop}
    say: It delays `SIGTERM` until the traffic has moved.
    from: sigterm
    tracks: [preStop of 5 s]
    show: [deployment, nodes, service]
  - title: Now no request fails
    say: The program finishes its work, and exits.
    from: end
    tracks: [No preStop, preStop of 5 s]
    track: preStop of 5 s
    view: traffic
    show: [requests]
    when: requestsHarmed = 0
  - title: "`terminationGracePeriodSeconds` must cover both"
    say: After {grace} by default, `SIGKILL` cuts whatever still runs.
    scenario: gpu-drain-timers
    from: {event: podDeleted, after: 29}
    tracks: [Grace 30 s]
    show: [deployment, scheduler, nodes, service]
    highlight: [pods terminating]
    labels: [{on: pods terminating, text: "SIGKILL at {grace}"}]

followUps:
  - ask: How long should the grace period be?
    say: >-
      `preStop` plus the longest shutdown, and a margin. Here {grace} covers {preStop} and {drain},
      and nothing is cut.
    scenario: gpu-drain-timers
    from: end
    track: Grace 150 s
    view: traffic
    show: [requests]
    when: requestsCut = 0
  - ask: Does the rollout wait for the shutdown?
    say: >-
      A rolling update does not, since a deleted Pod stops counting at once. But it holds its
      resources until it exits.
    scenario: terminating-pile-up
    from: rolloutComplete
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods terminating]

traps:
  - The grace period starts before preStop, not after it.
  - >-
    A preStop that you add now protects only the next rollout. The Pods that go in this one have the
    old template.
