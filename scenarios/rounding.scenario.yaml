format: 1
title: How percentages round
description: >-
  The default bounds are both 25% of the replicas. A Pod cannot be split, so maxSurge rounds up
  and maxUnavailable rounds down.
lesson:
  question: How many Pods is 25%?

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 1
      # With no strategy, it is RollingUpdate with maxSurge 25% and maxUnavailable 25%.
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

# A manifest cannot say how long its program takes to start and to stop.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: 1 replica
  - name: 4 replicas
    patch: {spec: {replicas: 4}}
  - name: 6 replicas
    patch: {spec: {replicas: 6}}
  - name: 10 replicas
    patch: {spec: {replicas: 10}}
