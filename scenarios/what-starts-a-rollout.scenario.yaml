format: 1
title: What starts a rollout
description: >-
  Three commands, and one rollout. Only a change to the Pod template makes a new ReplicaSet, and
  the pod-template-hash label tells its Pods from the old ones.
lesson:
  question: Which changes to a Deployment replace its Pods?

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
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

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}

script:
  # The replica count is outside the template, so the same ReplicaSet grows.
  - {at: 5, run: "kubectl scale deployment/api --replicas=5"}
  # A variable is inside it, so every Pod is replaced, though the image stays the same.
  - {at: 25, run: "kubectl set env deployment/api LOG_LEVEL=debug"}
  # The image is already this one, so nothing changes.
  - {at: 90, run: "kubectl set image deployment/api api=api:v1"}

tracks:
  - name: Three changes
