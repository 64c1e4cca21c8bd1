format: 1
title: How long a rollout takes
description: >-
  A rollout takes the time of one Pod, times the replicas, divided by how many start at once.
  Here each new Pod has to pull its image, then start.
lesson:
  question: How long will this rollout take?

# Each node holds one Pod, so every new Pod lands on a node that lacks the new image.
nodes:
  - name: node
    count: 10
    allocatable: {cpu: 2, memory: 8Gi, pods: 1}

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
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

# A node pays for a pull once, the first time that it runs an image.
images:
  api:v1: {pullSeconds: 8, startSeconds: 17, drainSeconds: 4}
  api:v2: {pullSeconds: 8, startSeconds: 17, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Surge 1
  - name: Surge 25%
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
