format: 1
title: Guards on a GPU rollout
description: >-
  Kubernetes judges a release by its probes alone. Guards are your own tooling: they watch
  requests, load times and drains, and run pause, resume and undo for you.
lesson:
  question: Who stops a release that passes its probes?
  chapters:
    - {title: "Ship v2 under guard", view: traffic}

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
