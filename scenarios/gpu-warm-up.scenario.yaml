format: 1
title: Readiness for a model server
description: >-
  A model server opens its port, then loads its model, then warms up. The readiness probe can wait
  for any of the three.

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
                httpGet: {path: /ping, port: 8000}
                periodSeconds: 1

images:
  llm:v1: &server
    listenSeconds: 10
    startSeconds: 240
    warmSeconds: 60
    coldSlowdown: 4
    drainSeconds: 90
    probePaths: {/ping: listening, /loaded: loaded, /warm: warm}
  llm:v2: *server

traffic: {requestsPerSecond: 4, requestSeconds: 8, tokens: 200, firstTokenSeconds: 1}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
until: 1620

tracks:
  - name: Shallow probe
  - name: Model loaded
    patch:
      spec:
        template:
          spec:
            containers:
              - name: llm
                readinessProbe:
                  httpGet: {path: /loaded}
  - name: Loaded and warm
    patch:
      spec:
        template:
          spec:
            containers:
              - name: llm
                readinessProbe:
                  httpGet: {path: /warm}

lesson:
  question: When is a model server ready?
  chapters:
    - title: A model server starts in three stages
      tracks: [Shallow probe]
      text: >-
        It opens its port in seconds, has its model after {start}, and reaches full speed {warmUp}
        later.
      show: [deployment, nodes, service]
      highlight: []
      when: start > 10 s and warmUp > 0 s
    - title: A probe of the port passes too soon
      from: {event: podReady, of: v2, after: 3}
      text: >-
        The new Pods are Ready, but have no model yet. Their requests fail, and the rollout stops
        Pods that work.
      highlight: [pods v2 ready, pods v1 terminating, service]
      when: serving < ready and readinessProbe = /ping and strategy = RollingUpdate
    - title: A probe of the model keeps the old Pods serving
      from: {event: podBound, of: v2, after: 200}
      tracks: [Shallow probe, Model loaded]
      track: Model loaded
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. The left side has failed {harmedSoFar of Shallow probe} so far, and
        the right side {harmedSoFar}.
      highlight: []
      when: readinessProbe = /loaded and ready v2 = 0 and harmedSoFar < harmedSoFar of Shallow probe
    - title: A loaded model is still slow at first
      from: {event: podReady, of: v2, after: 55}
      tracks: [Model loaded]
      show: [firstToken]
      text: >-
        The chart shows the wait for the first word of an answer. It jumps while the new Pods warm
        up.
      highlight: []
      when: readinessProbe = /loaded and readinessPeriod < warmUp and requestRate > 0
    - title: A probe that waits for warm-up avoids the slow answers
      from: rolloutComplete
      tracks: [Model loaded, Loaded and warm]
      track: Loaded and warm
      text: >-
        On the right, users notice nothing. In return, each round holds its extra GPUs {warmUp}
        longer.
      highlight: []
      when:
        - readinessProbe = /warm
        - readinessPeriod = 1 s and startupProbe = none
        - strategy = RollingUpdate and harmedSoFar = 0
  predict:
    - ask: This readiness probe checks only that the port is open. What will the rollout do?
      before: templateChanged
      track: Shallow probe
      answer: Finish fast, and fail requests
      wrong: [Wait for each model to load, Stall at the first Pod]
      why: The rollout believes the probe.
      when: readinessProbe = /ping and outcome = complete and requestsHarmed > 0
  remember:
    - Readiness must test that the **model** can answer, not just the port.
    - Waiting for warm-up trades rollout time for fast answers.
