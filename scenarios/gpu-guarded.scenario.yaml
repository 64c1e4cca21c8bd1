format: 1
title: Guards on a GPU rollout
description: >-
  Guards are your own tooling. They watch requests, load times and shutdowns, and run pause, resume
  and undo. See a release without them, and three with them.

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
    - title: The next release has a bug that probes miss
      tracks: [No guards, "Errors, guarded"]
      text: >-
        It will become Ready, and fail some requests. The right side has a **guard**: your own tool,
        which watches the rollout.
      show: [deployment, nodes, service]
      highlight: []
      when:
        - fault v2 = errors and requestRate > 0 and livenessProbe = none
        - fault v2 of Errors, guarded = errors
    - title: The guard pauses the rollout, and compares
      from: {event: guard, after: 40}
      track: Errors, guarded
      text: >-
        The first v2 Pods get real requests, and their errors are counted. On the left, the rollout
        just carries on.
      highlight: ["deployment of Errors, guarded", pods v2 ready, service]
      when: ready v2 > 0 and ready v1 = replicas and requestRate > 0
    - title: v2 fails too often, so the guard undoes it
      from: {event: templateChanged, occurrence: 2, after: 5}
      track: Errors, guarded
      text: >-
        Only {harmedSoFar|request has|requests have} failed. All {ready v1|v1 Pod} are still there,
        so going back is immediate.
      highlight: ["image of Errors, guarded", "pods v2 of Errors, guarded"]
      labels:
        - {on: image, text: "Guard: rollout undo"}
      when: fault v2 = errors and harmedSoFar > 0 and ready v1 = replicas
    - title: A guard can also catch a slow start
      from: {event: templateChanged, occurrence: 2, after: 5}
      tracks: ["Slow load, guarded"]
      text: >-
        This v2 would need {start v2} to load. The guard gives up first, before the progress
        deadline of {deadline}.
      highlight: [image, pods v2]
      labels:
        - {on: image, text: "Guard: rollout undo"}
        - {on: pods v2, text: Never became Ready}
      when:
        - fault v2 = none and start v2 > 360 s and ready v2 = 0 and readinessProbe != none
        - restartsSoFar = 0 and deadline > 360 s
    - title: It can catch a shutdown that runs too long
      from: {event: templateChanged, occurrence: 2, after: 2}
      tracks: ["Long drain, guarded"]
      text: >-
        These Pods need {drain} of their {grace} grace period. The guard undoes the release before
        an answer is cut off.
      highlight: [image, pods v1 terminating]
      labels:
        - {on: image, text: "Guard: rollout undo"}
        - {on: pods v1 terminating, text: Close to being killed}
      when: terminating > 0 and drain <= grace and drain >= grace * 0.8 and harmedSoFar = 0
    - title: With no guard, the bug reaches every Pod
      from: {event: rolloutComplete, after: 105}
      tracks: [No guards, "Errors, guarded"]
      view: traffic
      show: [requests]
      text: >-
        Kubernetes calls that a success. {harmedSoFar|request has|requests have} failed so far,
        against {harmedSoFar of Errors, guarded} with the guard.
      highlight: []
      when: fault v2 = errors and harmedSoFar > harmedSoFar of Errors, guarded and ready v2 > 0
  predict:
    - ask: >-
        Back to the first cluster, where v2 fails requests and there is no guard. How does it end?
      before: rolloutComplete
      track: No guards
      answer: The rollout completes
      wrong: [The rollout stalls, Kubernetes rolls back]
      why: A Deployment looks at readiness, never at what happens to requests.
      when: fault v2 = errors and requestRate > 0 and outcome = complete
  remember:
    - Kubernetes judges a release **only** by its probes.
    - Pause after the first Pods, compare errors, then resume or undo.
