format: 1
title: What are the three probes for?
summary: Readiness, liveness and startup, by what a failure does.
scenario: wedged-process

answer:
  - title: The `readinessProbe` decides who gets traffic
    say: When it fails, the Pod leaves the Service's endpoints.
    from: podUnready
    tracks: [No liveness probe]
    show: [deployment, nodes, service]
  - title: It never restarts anything
    say: So a stuck process stays stuck.
    from: {event: podUnready, after: 30}
    tracks: [No liveness probe]
    view: pods
    show: [lives]
    when: restarts = 0
  - title: The `livenessProbe` decides when to restart
    say: After `failureThreshold` failures, the kubelet restarts the container in the same Pod.
    from: containerRestarted
    tracks: [With one]
    show: [deployment, nodes, service]
  - title: But it cannot tell stuck from slow
    say: A program that needs {start} to start is killed again and again.
    scenario: slow-start
    from: {event: containerRestarted, occurrence: 3}
    tracks: [Liveness alone]
    view: pods
    show: [lives]
    highlight: [pods v2]
  - title: The `startupProbe` protects a slow start
    say: The other two wait until it has passed once.
    scenario: slow-start
    from: {event: podReady, of: v2, after: 10}
    tracks: [With a startup probe]
    view: pods
    show: [lives]
    highlight: [pods v2]
    when: restarts = 0

followUps:
  - ask: Should liveness check the database?
    say: >-
      No. When the database is down, every container is restarted together, and that fixes nothing.
    scenario: liveness-on-a-dependency
    from: {event: containerRestarted, after: 2}
    tracks: [Liveness checks it]
    show: [deployment, nodes, service]
    highlight: [pods]
    when: restartsSoFar >= replicas
  - ask: What if there is no readiness probe?
    say: >-
      The container is Ready as soon as it starts, whether or not it can serve. So the rollout does
      not wait for it.
    scenario: no-readiness-probe
    from: {event: podReady, of: v2, after: 1}
    tracks: [Without]
    show: [deployment, replicaSets, nodes, service]
  - ask: How many passes make a Pod Ready?
    say: >-
      One, since `successThreshold` defaults to 1. The `failureThreshold` only counts failures in a
      row.
    scenario: first-rollout
    from: {event: podReady, of: v2}
    show: [deployment, replicaSets, nodes, service]

traps:
  - A failed liveness probe restarts a container. It does not replace the Pod or move it.
  - Readiness runs for the whole life of the Pod, not only at the start.
