format: 1
title: No spare GPU
description: >-
  With every GPU in use, a new Pod waits for an old one to go, and the old one may not go until the
  new one is Ready. Allowing one unavailable Pod breaks the circle, at a cost in serving capacity.

lesson:
  question: How do you roll out when every GPU is taken?
  chapters:
    - title: Eight Pods on eight GPUs
      view: capacity
    - title: One surges into nothing, one makes room first
      from: {event: command}
    - title: The deadline only reports the deadlock
      from: {event: deadlineExceeded}

nodes:
  - name: gpu
    count: 4
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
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
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  llm:v1: {startSeconds: 240, drainSeconds: 90}
  llm:v2: {startSeconds: 240, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}

tracks:
  - name: Surge first

  - name: Make room first
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
