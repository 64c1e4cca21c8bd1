format: 1
title: Readiness for a model server
description: >-
  The server listens after 10 s, has its model after 240 s and is warm a minute later. The
  readiness probe can wait for any of the three, and each has its price.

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
  question: Should readiness wait for warm-up?
  chapters:
    - title: Listening, loaded, warm
      view: traffic
      tab: requests
      text: >-
        The server opens its port early, has its model after {start}, and is up to speed {warmUp}
        later. Each track's probe waits for one of these.
      when:
        - start > 10 s and readinessProbe = /ping and readinessProbe of Model loaded = /loaded
        - readinessProbe of Loaded and warm = /warm
    - title: Ready too soon
      from: {event: podReady, of: v2}
      track: Shallow probe
      text: >-
        The port answers, so {ready} are Ready, and only {serving} can serve. Worse, the rollout now
        removes Pods that work.
      when: serving < ready and readinessProbe = /ping and strategy = RollingUpdate
    - title: Loaded, but cold
      from: {event: podReady, of: v2}
      track: Model loaded
      tab: firstToken
      text: >-
        These Pods can answer, but slowly at first. Look for the bump in the time to first token.
      when: readinessProbe = /loaded and readinessPeriod < warmUp and requestRate > 0
    - title: Warm before the first request
      from: {event: podReady, of: v2}
      track: Loaded and warm
      text: >-
        Users notice nothing. In return, old and new Pods both hold GPUs for {warmUp} longer in
        every round.
      when:
        - readinessProbe = /warm and readinessPeriod = 1 s and startupProbe = none
        - strategy = RollingUpdate and harmedSoFar = 0
  predict:
    - ask: Which track will finish its rollout first?
      before: templateChanged
      answer: fastest
      why:
        text: >-
          The less a probe asks, the sooner it passes. The shallow one is done in
          {duration of Shallow probe}, and fails {requestsHarmed of Shallow probe|request} on the
          way.
        when: fastest = Shallow probe and readinessProbe of Shallow probe = /ping
  remember:
    - text: >-
        Readiness must test that the model can answer. Testing the port failed
        {requestsHarmed of Shallow probe|request}, against {requestsHarmed of Model loaded}.
      when:
        - readinessProbe of Shallow probe = /ping
        - requestsHarmed of Shallow probe > requestsHarmed of Model loaded
    - text: >-
        Waiting for warm-up spares users the slow answers, and made this rollout
        {duration of Loaded and warm - duration of Model loaded} longer.
      when:
        - duration of Loaded and warm > duration of Model loaded
        - readinessProbe of Loaded and warm = /warm
        - floor of Loaded and warm = floor of Model loaded
        - ceiling of Loaded and warm = ceiling of Model loaded
        - readinessProbe of Model loaded = /loaded
