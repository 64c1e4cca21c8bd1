format: 1
title: What happens when a Pod is deleted?
summary: Graceful shutdown, and why healthy rollouts drop requests.
scenario: ready-but-failing

answer:
  - say: >-
      Two things start at once: the Pod is taken out of the endpoints, and the kubelet stops it.
    from: podDeleted
    track: No preStop
    view: traffic
  - say: >-
      They race. Here the gateway hears {endpointLag} late, and the requests that it sends after
      SIGTERM fail.
    from: routeRemoved
    track: No preStop
    view: traffic
    when: requestsHarmed > 0
  - say: >-
      So I add a preStop sleep of {preStop}, which holds SIGTERM back until the traffic has moved.
      Then the program finishes what it has.
    from: sigterm
    track: preStop of 5 s
    view: traffic
    when: requestsHarmed = 0
  - say: >-
      The grace period, {grace} by default, has to cover both, because then comes SIGKILL, and
      whatever still runs is cut.
    scenario: gpu-drain-timers
    from: {event: containerExited, of: v1}
    track: Grace 30 s
    view: traffic

followUps:
  - ask: How long should the grace period be?
    say: >-
      preStop plus the longest shutdown, and a margin. Here {grace} covers {preStop} and {drain},
      and nothing is cut.
    scenario: gpu-drain-timers
    from: {event: containerExited, of: v1}
    track: Grace 150 s
    view: traffic
    when: requestsCut = 0
  - ask: Does the rollout wait for the shutdown?
    say: >-
      A rolling update does not: a deleted Pod stops counting at once. But it holds its resources
      until it exits.
    scenario: terminating-pile-up
    from: rolloutComplete

traps:
  - The grace period starts before preStop, not after it.
  - >-
    A preStop that you add now protects only the next rollout. The Pods that go in this one have the
    old template.
