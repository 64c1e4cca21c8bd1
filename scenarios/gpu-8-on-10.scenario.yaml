format: 1
title: Eight GPU replicas on ten GPUs
description: >-
  Eight replicas and a surge of two seem to need ten GPUs. But a terminating Pod no longer counts
  against maxSurge while it still holds its GPU, so demand reaches twelve and new Pods wait.

lesson:
  question: Why do eight replicas and a surge of two want twelve GPUs?
  chapters:
    - title: Eight Pods and two spare GPUs
      view: capacity
    - title: The surge takes the spare GPUs
      from: {event: command}
    - title: Old Pods drain while new ones wait
      from: {event: podReady, of: v2}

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

tracks:
  - name: 10 GPUs

  - name: 13 GPUs
    nodes:
      - name: gpu
        count: 6
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}
      - name: gpu-7
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 1}

  # One Pod loads while one drains, so none ever waits.
  - name: 10 GPUs, surge 1
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 1}
