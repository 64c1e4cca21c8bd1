format: 1
title: What happens when you release a broken version?
summary: What is left serving, and what decides it.
scenario: crash-on-start

answer:
  - title: The new Pods never become Ready
    say: They get no traffic, and the rollout stalls.
    from: {event: containerExited, of: v2, after: 5}
    tracks: ["Surge 1, unavailable 0"]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [replicaSet v2, pods v2]
  - title: "`maxUnavailable` decides what is left"
    say: At {maxUnavailable}, all {ready} old Pods keep serving, and no request fails.
    from: {event: containerExited, of: v2, after: 5}
    tracks: ["Surge 1, unavailable 0"]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, pods v1, service]
    when: requestsHarmed = 0
  - title: With the defaults, an old Pod has already gone
    say: I run on {ready} of {replicas} until someone acts.
    from: {event: containerExited, of: v2, after: 5}
    tracks: [The defaults]
    show: [deployment, bounds, replicaSets, nodes, service]
    highlight: [bounds, pods v1, service]
  - title: With Recreate they have all gone
    say: That is an outage.
    from: {event: containerExited, of: v2, after: 5}
    tracks: [Recreate]
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods, service]
    when: ready = 0
  - title: All this depends on the `readinessProbe`
    say: Without one, a version that never serves counts as Ready, and replaces everything.
    scenario: no-readiness-probe
    from: {event: podGone, of: v1, occurrence: last, after: 10}
    tracks: [Without]
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods, service]
    when: serving = 0

followUps:
  - ask: What is CrashLoopBackOff?
    say: >-
      It is the wait between restarts. The first restart is immediate; then the kubelet waits 10 s,
      doubling up to five minutes.
    from: {event: containerExited, of: v2, occurrence: 3, after: 10}
    tracks: ["Surge 1, unavailable 0"]
    view: pods
    show: [lives]
    highlight: [pods v2]
  - ask: What if it passes its probes and returns errors?
    say: >-
      Kubernetes rolls it out to the end. Catching that takes metrics, and a tool that acts on them.
    scenario: gpu-guarded
    from: rolloutComplete
    tracks: [No guards]
    view: traffic
    show: [requests]
  - ask: How do you recover?
    say: >-
      I run `kubectl rollout undo`. The broken Pods go first, since they are not available anyway.
    from: {event: podDeleted, of: v2}
    tracks: [The defaults]
    show: [deployment, bounds, replicaSets, nodes, service]

traps:
  - All the old Pods keep serving only if maxUnavailable is zero.
  - >-
    A version that fails only after some minutes completes its rollout first. minReadySeconds guards
    against that.
