format: 1
title: What happens when you release a broken version?
summary: What is left serving, and what decides it.
scenario: crash-on-start

answer:
  - say: >-
      The new Pods crash or never turn Ready, so they get no traffic and the rollout stalls.
    from: {event: containerExited, of: v2}
    track: Surge 1, unavailable 0
  - say: >-
      With maxUnavailable {maxUnavailable}, all {fewestReady} old Pods keep serving and nobody
      notices.
    from: {event: containerExited, of: v2, occurrence: 3}
    track: Surge 1, unavailable 0
    view: traffic
    when: requestsHarmed = 0
  - say: >-
      On the defaults an old Pod has already gone, so I run on {fewestReady} until someone acts.
    from: scaledDown
    track: The defaults
  - say: >-
      With Recreate they have all gone, and it is an outage.
    from: {event: containerExited, of: v2}
    track: Recreate
    when: fewestReady = 0
  - say: >-
      All this rests on the readiness probe. Without one, a version that never serves counts as
      Ready and replaces everything.
    scenario: no-readiness-probe
    from: {event: processChanged, of: v2, occurrence: last}
    track: Without
    when: serving = 0

followUps:
  - ask: What is CrashLoopBackOff?
    say: >-
      The wait between restarts. The first restart is immediate; then the kubelet waits 10 s,
      doubling up to five minutes.
    from: {event: containerExited, of: v2, occurrence: 2}
    track: Surge 1, unavailable 0
  - ask: What if it passes its probes and returns errors?
    say: >-
      Kubernetes rolls it out to the end, and here {requestsHarmed|request is|requests are} harmed.
      Catching that takes metrics and a tool that acts on them.
    scenario: gpu-guarded
    from: rolloutComplete
    track: No guards
    view: traffic
  - ask: How do you recover?
    say: >-
      kubectl rollout undo. The broken Pods go first, since they are not available anyway.
    from: {event: command, occurrence: 2}
    track: The defaults

traps:
  - “The old Pods all keep serving” holds only if maxUnavailable is zero.
  - >-
    A version that fails only after some minutes completes its rollout first. minReadySeconds is the
    guard against that.
