format: 1
title: Terminating Pods pile up
description: >-
  A terminating Pod counts towards no bound, yet it holds its room until it exits. When Pods
  drain more slowly than they start, they pile up above the ceiling.
lesson:
  question: Does maxSurge limit how many Pods exist?

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 6
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          terminationGracePeriodSeconds: 120 # long enough for the drain
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

# Each Pod finishes long requests before it exits.
images:
  api:v1: {startSeconds: 10, drainSeconds: 90}
  api:v2: {startSeconds: 10, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Slow drain
