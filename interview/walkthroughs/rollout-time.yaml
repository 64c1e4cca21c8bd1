format: 1
title: How long does a rollout take?
summary: An estimate in one line, and what spoils it.
scenario: rollout-time

answer:
  - say: >-
      It goes in waves, and a wave is the time for one Pod to become available: here {pull} to pull
      and {start} to start.
    from: {event: podReady, of: v2}
    track: Surge 1
  - say: >-
      A wave holds maxSurge plus maxUnavailable Pods. One at a time, {replicas|replica} take
      {replicas} times {pull + start}, or {duration}.
    from: rolloutComplete
    track: Surge 1
    when: duration = replicas * pull + replicas * start
  - say: >-
      A surge of {maxSurgeWritten} rounds up to {maxSurge}, and brings that down to {duration}.
    from: rolloutComplete
    track: Surge 25%
  - say: >-
      Shutting down adds nothing, unless new Pods need the room that old ones hold. Then each wave
      waits for a shutdown too.
    scenario: gpu-8-on-10
    from: podUnschedulable
    track: 10 GPUs
    view: capacity

followUps:
  - ask: What does minReadySeconds do to it?
    say: >-
      It is added to every wave. Here {minReadySeconds} turns {duration of minReadySeconds 0} into
      {duration}.
    scenario: min-ready
    from: rolloutComplete
    track: minReadySeconds 15
  - ask: Does four times the surge make it four times as fast?
    say: >-
      Not if the Pods share a bottleneck. Loading over one link, it takes {duration} against
      {duration of Surge 1}.
    scenario: gpu-shared-bandwidth
    from: rolloutComplete
    track: Surge 4
  - ask: Is everything over when it reports success?
    say: >-
      No. Old Pods may still be shutting down: here {terminating} of them.
    scenario: terminating-pile-up
    from: rolloutComplete

traps:
  - Round the bounds to Pods first, and the number of waves up.
  - >-
    A Pod is Ready only at its next probe, so a long periodSeconds or initialDelaySeconds stretches
    every wave.
