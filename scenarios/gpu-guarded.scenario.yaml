format: 1
title: Guards on a GPU rollout
description: >-
  Kubernetes judges a release by its probes alone. Guards are your own tooling: they watch requests,
  load times and shutdowns, and run pause, resume and undo for you.

nodes:
  - name: gpu
    count: 5
    allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: llm
    spec:
      selector: {app: llm}
      ports:
        - {port: 80, targetPort: 8000}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          terminationGracePeriodSeconds: 120
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8000}
                periodSeconds: 1

images:
  llm:v1: {startSeconds: 240, drainSeconds: 90}
  llm:v2: {startSeconds: 240, drainSeconds: 90, fault: errors, errorRate: 0.3}

traffic: {requestsPerSecond: 2, requestSeconds: 80, podConcurrency: 32}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
until: 1350

tracks:
  - name: No guards
  - name: Errors, guarded
    guards: &guards
      windowSeconds: 30
      healthyWindows: 3
      failingWindows: 2
      errorTolerance: 0.05
      maxQueue: 20
      maxReadySeconds: 360
      graceShare: 0.8
  - name: Slow load, guarded
    guards: *guards
    images:
      llm:v1: {startSeconds: 240, drainSeconds: 90}
      llm:v2: {startSeconds: 540, drainSeconds: 90}
  - name: Long drain, guarded
    guards: *guards
    images:
      llm:v1: {startSeconds: 240, drainSeconds: 115}
      llm:v2: {startSeconds: 240, drainSeconds: 115}
    traffic: {requestsPerSecond: 2, requestSeconds: 110, podConcurrency: 32}

lesson:
  question: Who stops a release that passes its probes?
  chapters:
    - title: What probes cannot see
      view: traffic
      text: >-
        In the first two tracks, v2 passes its probes and fails requests. All but the first have
        guards: your own tooling, not Kubernetes.
      when:
        - fault v2 = errors and requestRate > 0 and livenessProbe = none
        - fault v2 of Errors, guarded = errors
    - title: Pause, and watch
      from: guard
      track: Errors, guarded
      text: As soon as v2 gets requests, the guard pauses the rollout and compares it with v1.
      when: ready v2 > 0 and requestRate > 0
    - title: Too many errors
      from: {event: templateChanged, occurrence: 2}
      track: Errors, guarded
      text: >-
        The guard undoes the release after {harmedSoFar|failed request}. {ready v1|v1 Pod} never
        stopped, so there is little to take back.
      when: fault v2 = errors and harmedSoFar > 0 and ready v1 > ready v2 and ready v2 > 0
    - title: Too slow to load
      from: {event: templateChanged, occurrence: 2}
      track: Slow load, guarded
      text: >-
        This v2 would need {start v2} to load, and the guard's limit is shorter. The progress
        deadline of {deadline} has said nothing.
      when:
        - fault v2 = none and start v2 > 360 s and ready v2 = 0 and readinessProbe != none
        - restartsSoFar = 0
    - title: Too close to the grace period
      from: {event: templateChanged, occurrence: 2}
      track: Long drain, guarded
      text: >-
        Here a shutdown takes {drain} of the {grace} allowed. The guard acts before a stream is cut.
      when: terminating > 0 and drain <= grace and drain >= grace * 0.8 and harmedSoFar = 0
    - title: Unguarded, it goes everywhere
      from: rolloutComplete
      track: No guards
      text: >-
        Kubernetes calls this a success. {ready v2|Pod runs|Pods run} v2, and
        {harmedSoFar|request has|requests have} failed so far.
      when: fault v2 = errors and harmedSoFar > 0 and ready v2 > 0
  predict:
    - ask: v2 fails requests and passes its probes. With no guards, how will its rollout end?
      before: templateChanged
      track: No guards
      answer: outcome
      why:
        text: A Deployment looks at readiness, and never at what becomes of requests.
        when: outcome = complete
      when: fault v2 = errors and requestRate > 0 and livenessProbe = none
  remember:
    - Kubernetes judges a release by its probes. You must watch errors, latency and long shutdowns.
    - text: >-
        A pause after the first Pods kept the harm to {requestsHarmed of Errors, guarded|request},
        against {requestsHarmed of No guards}.
      when:
        - requestsHarmed of Errors, guarded < requestsHarmed of No guards
        - fault v2 of No guards = errors and strategy of Errors, guarded = RollingUpdate
        - requestsHarmed of Errors, guarded > 0
