format: 1
title: A release with no readiness probe
description: >-
  v2 runs, and never answers a request. Release it with a readiness probe, and without one.

nodes:
  - name: node
    count: 2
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
  question: What does a rollout do without a readiness probe?
  chapters:
    - title: The next release will run, and never answer
      text: >-
        A **readiness probe** checks that a Pod can serve. The left side has one, and the right has
        none.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when:
        - fault v2 = neverReady and readinessProbe != none and readinessProbe of Without = none
        - fault v2 of Without = neverReady
    - title: With no probe, a Pod is Ready as soon as it starts
      from: {event: podReady, of: v2}
      tracks: [Without]
      text: >-
        Kubernetes knows only that the process is running. It takes the broken Pod for a good one.
      highlight: [pods v2]
      when: readinessProbe = none and startupProbe = none and fault v2 = neverReady
    - title: So the rollout stops a Pod that works
      from: {event: podDeleted, of: v1}
      text: >-
        `maxUnavailable: 0` does not help, because it counts Ready Pods. The next rounds follow at
        once.
      highlight: [replicaSet v1, pods v1 terminating, pods v2]
      when:
        - readinessProbe = none and fault v2 = neverReady and maxUnavailable = 0
        - minReadySeconds = 0 s and replicas > maxSurge
    - title: The rollout succeeds, and the Service is down
      from: {event: rolloutComplete, after: 10}
      text: "{ready|Pod is|Pods are} Ready, and none can answer. Kubernetes reports nothing wrong."
      highlight: [deployment, pods, service]
      when: serving = 0 and ready > 0
    - title: With a probe, the rollout stalls and v1 serves
      from: deadlineExceeded
      tracks: [With a probe]
      text: The v2 Pod fails its probe, so it gets no requests. No old Pod is stopped.
      highlight: [deployment, pods, service]
      when: fault v2 = neverReady and readinessProbe != none and ready v1 = replicas
    - title: The stalled rollout is the good result
      from: end
      tracks: []
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. The same release failed {requestsHarmed of With a probe} with the
        probe, and {requestsHarmed of Without} without it.
      highlight: []
      when:
        - outcome = stalled and requestsHarmed < requestsHarmed of Without
        - readinessProbe of Without = none
  predict:
    - ask: How will the rollout without a probe end?
      before: templateChanged
      track: Without
      answer: It completes
      wrong: [It stalls at the first Pod, It rolls back]
      why: A rollout knows only what the probes tell it.
      when: fault v2 = neverReady and readinessProbe = none and outcome = complete
  remember:
    - Without a readiness probe, **Ready** only means that the process started.
    - The probe is what stops a broken release, so always set one.
