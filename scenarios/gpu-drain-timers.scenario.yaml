format: 1
title: Three timers on a draining Pod
description: >-
  Answers stream for two minutes. The gateway needs 5 s to stop sending, the program needs 130 s
  to finish, and the grace period has to outlast both. Click a draining Pod to see all three on
  one ruler.
lesson:
  question: How long must the grace period be?
  chapters:
    - {title: "Drain Pods that are streaming", view: traffic}
    - {title: "Click a draining Pod for its timers", from: {event: sigterm}, view: traffic}
    - {title: "The short grace period cuts streams", from: {event: podGone}, view: traffic}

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
          terminationGracePeriodSeconds: 30
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8000}
                periodSeconds: 1
              lifecycle:
                preStop:
                  sleep: {seconds: 5}

images:
  llm:v1: {startSeconds: 240, drainSeconds: 130}
  llm:v2: {startSeconds: 240, drainSeconds: 130}

traffic:
  requestsPerSecond: 1
  requestSeconds: 120
  tokens: 2400
  firstTokenSeconds: 1
  podConcurrency: 16
  endpointLagSeconds: 5
  retries: 1

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
until: 1560

tracks:
  - name: Grace 30 s
  - name: Grace 150 s
    patch:
      spec:
        template:
          spec:
            terminationGracePeriodSeconds: 150
