format: 1
title: How long does a rollout take?
summary: A quick estimate, and what makes it wrong.
scenario: rollout-time

answer:
  - title: A rollout goes in rounds
    say: "A round lasts until a new Pod is available: here {pull} to pull and {start} to start."
    from: {event: podReady, of: v2, after: 2}
    tracks: [Surge 1]
    view: pods
    show: [lives]
    highlight: [pods v2]
  - title: The limits set the size of a round
    say: It replaces `maxSurge` plus `maxUnavailable` Pods.
    from: {event: podReady, of: v2, after: 2}
    tracks: [Surge 1]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds]
  - title: One at a time, {replicas|replica} take {duration}
    say: That is {replicas} rounds of {pull + start}.
    from: rolloutComplete
    tracks: [Surge 1]
    view: pods
    show: [lives]
    highlight: []
    when: duration = replicas * pull + replicas * start
  - title: A surge of {maxSurge} halves that
    say: It takes {duration}.
    from: {event: rolloutComplete, track: Surge 1}
    tracks: [Surge 1, Surge 25%]
    track: Surge 25%
    view: pods
    show: [lives]
    highlight: []
    when: duration * 2 = duration of Surge 1
  - title: Shutdown counts only in a full cluster
    say: Then new Pods wait for the room that old ones hold.
    scenario: gpu-8-on-10
    from: {event: podUnschedulable, after: 55}
    tracks: [10 GPUs]
    view: capacity
    show: [lanes]
    highlight: [pods pending, pods terminating]

followUps:
  - ask: What does minReadySeconds do to it?
    say: >-
      It is added to every round. Here {minReadySeconds} turns {duration of minReadySeconds 0} into
      {duration}.
    scenario: min-ready
    from: rolloutComplete
    track: minReadySeconds 15
    view: pods
    show: [lives]
    highlight: []
  - ask: Does four times the surge make it four times as fast?
    say: >-
      Not if the Pods share a bottleneck. Loading over one link, it takes {duration} against
      {duration of Surge 1}.
    scenario: gpu-shared-bandwidth
    from: end
    track: Surge 4
    view: pods
    show: [lives]
  - ask: Is everything over when it reports success?
    say: No. Old Pods may still be shutting down, here {terminating} of them.
    scenario: terminating-pile-up
    from: rolloutComplete
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods terminating]

traps:
  - Round the limits to whole Pods first, and the number of rounds up.
  - >-
    A Pod is Ready only at its next probe, so a long periodSeconds or initialDelaySeconds stretches
    every round.
