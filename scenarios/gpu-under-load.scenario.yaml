format: 1
title: maxUnavailable under load
description: >-
  With no spare GPU, a rollout has to take Pods out of service. Seven Pods can just carry this
  traffic. Six cannot, and the queue grows for as long as the rollout lasts.
lesson:
  question: How many Pods can you spare at peak load?
  chapters:
    - {title: "Roll out under load", view: traffic}

nodes:
  - name: gpu
    count: 4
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
          maxSurge: 0
          maxUnavailable: 1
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
  llm:v2: {startSeconds: 240, drainSeconds: 90}

# 3.4 a second for 8 s each keep 27.2 slots busy. Seven Pods have 28.
traffic: {requestsPerSecond: 3.4, requestSeconds: 8, podConcurrency: 4}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
until: 2700

tracks:
  - name: maxUnavailable 1
  - name: maxUnavailable 2
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 2}
