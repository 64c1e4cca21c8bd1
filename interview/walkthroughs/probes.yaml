format: 1
title: What are the three probes for?
summary: Readiness, liveness and startup, by what a failure does.
scenario: wedged-process

answer:
  - say: >-
      Readiness asks whether to send traffic. When it fails, the Pod leaves the endpoints, and
      nothing restarts.
    from: podUnready
    track: No liveness probe
    when: restarts = 0
  - say: >-
      Liveness asks whether the process is stuck. When it fails, the kubelet kills the container and
      starts it again in the same Pod.
    from: {event: probeFailed, occurrence: 2}
    track: With one
  - say: >-
      But liveness cannot tell stuck from slow: a program that needs {start} to boot is killed again
      and again.
    scenario: slow-start
    from: probeFailed
    track: Liveness alone
  - say: >-
      So the startup probe holds the other two off until the program has come up once.
    scenario: slow-start
    from: probePassed
    track: With a startup probe
    when: restarts = 0

followUps:
  - ask: Should liveness check the database?
    say: >-
      No. When the database is away, every Pod is killed together, and that mends nothing. Here it
      costs {restarts|restart}, against {restarts of Readiness checks it} if readiness checks
      it.
    scenario: liveness-on-a-dependency
    from: probeFailed
    track: Liveness checks it
  - ask: What if there is no readiness probe?
    say: >-
      The container is Ready as it starts, whether or not it can serve, and the rollout races ahead.
    scenario: no-readiness-probe
    from: {event: podReady, of: v2}
    track: Without
  - ask: How many passes make a Pod Ready?
    say: >-
      One, by default. failureThreshold only counts failures in a row.
    scenario: rolling-vs-recreate
    from: {event: podReady, of: v2}
    track: RollingUpdate

traps:
  - A failed liveness probe restarts a container. It does not replace the Pod or move it.
  - Readiness runs for the whole life of the Pod, not only at the start.
