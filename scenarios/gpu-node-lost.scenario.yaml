format: 1
title: A node dies mid-rollout
description: >-
  Ten GPUs are just enough to roll eight replicas. When a node takes two of them with it, nothing is
  left to surge into and the rollout stops for good. One spare node lets it finish.

lesson:
  question: What does the recovery margin buy?
  chapters:
    - title: Ten GPUs, or twelve
      view: capacity
    - title: The rollout begins
      from: {event: command}
    - title: A node is lost
      from: {event: fault}

nodes:
  - name: gpu
    count: 5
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
  - {at: 400, event: {nodeLost: gpu-1}}

tracks:
  - name: No margin

  - name: One spare node
    nodes:
      - name: gpu
        count: 6
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}
