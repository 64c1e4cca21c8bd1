format: 1
title: A release with no readiness probe
description: >-
  v2 runs and never serves. A readiness probe stops the rollout at its first Pod. Without one,
  every Pod is Ready as it starts, and the rollout succeeds.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports:
        - {port: 80, targetPort: 8080}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      progressDeadlineSeconds: 60
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          containers:
            - name: api
              image: api:v1
              ports: [{containerPort: 8080}]
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  api:v2: {startSeconds: 10, drainSeconds: 4, port: 8080, fault: neverReady}

traffic: {requestsPerSecond: 20, requestSeconds: 0.5}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
until: 80

tracks:
  - name: With a probe
  - name: Without
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                readinessProbe: null

lesson:
  question: Can a rollout succeed with nothing serving?
  chapters:
    - title: One probe's difference
      view: traffic
      text: >-
        v2 will run and never answer. The left side has a readiness probe, and the right has none.
      when:
        - fault v2 = neverReady and readinessProbe != none and readinessProbe of Without = none
        - fault v2 of Without = neverReady
    - title: Ready at once
      from: {event: podReady, of: v2}
      track: Without
      text: >-
        With no probe, a container is Ready the moment it starts. So the rollout goes straight on to
        the next Pod.
      when:
        - readinessProbe = none and minReadySeconds = 0 s and strategy = RollingUpdate
        - replicas > maxSurge and startupProbe = none
    - title: Success, says Kubernetes
      from: rolloutComplete
      track: Without
      text: "Read the three numbers: {replicas} desired, {ready} ready, {serving} serving."
      when: serving < ready
    - title: The stall is the good result
      from: deadlineExceeded
      track: With a probe
      text: >-
        The probe kept v2 out of the Service. {serving|Pod serves|Pods serve}, and
        {harmedSoFar|request has|requests have} failed.
      when: fault v2 = neverReady and readinessProbe != none and serving > 0
  predict:
    - ask: v2 never serves. How will the rollout without a probe end?
      before: templateChanged
      track: Without
      answer: outcome
      why: A rollout knows nothing about your program but what its probes say.
      when: fault v2 = neverReady and readinessProbe = none and startupProbe = none
  remember:
    - >-
      Without a readiness probe, Ready only means that the process has started, and maxUnavailable
      protects nothing.
    - text: >-
        The same release failed {requestsHarmed of With a probe|request} with a probe, and
        {requestsHarmed of Without} without.
      when:
        - readinessProbe of With a probe != none and readinessProbe of Without = none
        - fault v2 of With a probe = fault v2 of Without
