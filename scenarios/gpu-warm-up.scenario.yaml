format: 1
title: Readiness for a model server
description: >-
  The server listens after 10 s, has its model after 240 s and is warm a minute later. The
  readiness probe can wait for any of the three, and each has its price.
lesson:
  question: Should readiness wait for warm-up?
  chapters:
    - {title: "Choose what the probe tests", view: traffic}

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
