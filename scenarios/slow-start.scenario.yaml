format: 1
title: A slow start under a liveness probe
description: >-
  v2 has no bug, but needs 90 s to start. Release it with a liveness probe alone, and with a startup
  probe too.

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

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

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
  question: What does a liveness probe do to a slow start?
  chapters:
    - title: A liveness probe restarts a container that is stuck
      tracks: [Liveness alone]
      text: >-
        The kubelet on its node checks every {livenessPeriod}. After
        {livenessFailureThreshold|failure} in a row, it kills the container and starts it again.
      show: [deployment, replicaSets, nodes, service]
      highlight: [pods]
      when: livenessProbe != none
    - title: v2 is healthy, but needs {start v2} to start
      from: {event: containerStarted, of: v2, after: 8}
      text: v1 needed only {start v1}. Until the program is up, it cannot answer any probe.
      highlight: [image, pods v2]
      when: start v2 > start v1 and fault v2 = none and ready v2 = 0
    - title: The probe kills it before it is up
      from: {event: stopBegan, of: v2}
      text: >-
        A liveness probe cannot tell starting from stuck. After the restart, the program begins
        again from nothing.
      highlight: [pods v2]
      when: fault v2 = none and livenessProbe != none and startupProbe = none and ready v2 = 0
    - title: A startup probe holds the liveness probe back
      from: {event: containerStarted, of: v2, after: 75}
      tracks: [Liveness alone, With a startup probe]
      track: With a startup probe
      text: >-
        On the right, liveness is not checked until the startup probe passes. That one allows
        {startupFailureThreshold|try|tries}, {startupPeriod} apart.
      highlight: [pods v2]
      labels:
        - {on: pods v2, text: No restarts}
      when:
        - startupProbe != none and livenessProbe != none and restartsSoFar = 0
        - restartsSoFar of Liveness alone > 0
    - title: The same program comes up, and serves
      from: {event: podReady, of: v2, after: 1}
      track: With a startup probe
      text: >-
        From now on its liveness probe is as strict as before. On the left, v2 has been restarted
        {restartsSoFar of Liveness alone|time}.
      highlight: [pods v2, service]
      when:
        - startupProbe != none and livenessProbe != none and readinessProbe != none
        - restartsSoFar of Liveness alone > 0
    - title: Without a startup probe, the loop never ends
      from: deadlineExceeded
      track: Liveness alone
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. The left v2 Pod seems to crash again and again, but its program only
        needed time.
      highlight: [pods v2]
      when: cause = liveness and fault v2 = none
  predict:
    - ask: v2 only needs time. Will its Pod ever become Ready?
      before: {event: stopBegan, of: v2}
      track: Liveness alone
      answer: No
      why: The liveness probe does not wait for the program to start.
      when: fault v2 = none and livenessProbe != none and startupProbe = none and outcome = stalled
  remember:
    - A liveness probe that gives up too soon causes a restart loop.
    - Give a slow program a **startup probe**.
