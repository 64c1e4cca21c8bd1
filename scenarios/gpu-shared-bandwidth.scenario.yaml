format: 1
title: One link for every download
description: >-
  Alone, a Pod fetches its 180 GB model in 180 s and loads it in 60 s more. Four Pods at once each
  get a quarter of the link, so four times the surge is far from four times as fast.

lesson:
  question: Does four times the surge finish four times sooner?
  chapters:
    - title: GPUs to spare, and one link
      view: capacity
    - title: One download, or four at once
      from: {event: command}
    - title: The lone Pod is Ready long before the four
      from: {event: podReady, of: v2}

linkGigabytesPerSecond: 1

nodes:
  - name: gpu
    count: 4
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 4}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      progressDeadlineSeconds: 1200
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
  llm:v1: {modelGigabytes: 180, startSeconds: 60, drainSeconds: 90}
  llm:v2: {modelGigabytes: 180, startSeconds: 60, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}

tracks:
  - name: Surge 1

  - name: Surge 4
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 4}
