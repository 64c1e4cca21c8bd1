format: 1
title: A slow start under a liveness probe
description: >-
  v2 needs 90 s to boot, and the liveness probe gives up after three failures ten seconds apart.
  A startup probe holds it off until the program has come up once.


nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1
              livenessProbe:
                httpGet: {path: /healthz, port: 8080}
                periodSeconds: 10
                failureThreshold: 3

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 90, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

until: 640

tracks:
  - name: Liveness alone

  - name: With a startup probe
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                startupProbe:
                  httpGet: {path: /healthz, port: 8080}
                  periodSeconds: 10
                  failureThreshold: 30

lesson:
  question: Why is a program that only needs time killed again and again?
  chapters:
    - title: A new version that boots slowly
      view: pods
      text: >-
        v2 needs {start v2} to start, where v1 needed {start v1}. Both tracks have a liveness probe;
        the right has a startup probe too.
      when:
        - start v2 > start v1 and livenessProbe != none and startupProbe = none
        - livenessProbe of With a startup probe != none
        - startupProbe of With a startup probe != none
    - title: Killed for being slow
      from: {event: stopBegan, of: v2}
      track: Liveness alone
      text: >-
        A liveness probe cannot tell starting from stuck. Every restart begins the boot from
        nothing, so it never gets further.
      when: fault v2 = none and livenessProbe != none and startupProbe = none and ready v2 = 0
    - title: The startup probe buys time
      from: {event: podReady, of: v2}
      track: With a startup probe
      text: >-
        Until the startup probe passes, liveness is not checked. The same program has come up
        untouched.
      when:
        - startupProbe != none and livenessProbe != none and restartsSoFar = 0
        - readinessProbe != none and restartsSoFar of Liveness alone > 0
    - title: A loop with no way out
      from: deadlineExceeded
      track: Liveness alone
      text: >-
        It looks like a crash, but the program has no bug. The container has been restarted
        {restartsSoFar|time}.
      when: cause = liveness and fault v2 = none
  predict:
    - ask: >-
        v2 is healthy, and liveness allows {livenessFailureThreshold|failure}, {livenessPeriod}
        apart. With the liveness probe alone, how will its rollout end?
      before: replicaSetCreated
      track: Liveness alone
      answer: outcome
      why:
        text: >-
          The probe runs from the container's start. v2 gets through only if it can answer before
          failureThreshold is reached.
        when: readinessProbe != none
      when:
        - fault v2 = none and livenessProbe != none and startupProbe = none and start v2 > start v1
  remember:
    - A liveness probe that gives up before the program has started makes a restart loop.
    - text: >-
        A startup probe allows a long start and keeps liveness strict afterwards:
        {restarts of With a startup probe|restart} against {restarts of Liveness alone}.
      when:
        - startupProbe of With a startup probe != none
        - restarts of With a startup probe < restarts of Liveness alone
