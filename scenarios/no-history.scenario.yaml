format: 1
title: Undo needs history
description: >-
  A revision is an old ReplicaSet kept at zero Pods. With revisionHistoryLimit 0 it is deleted
  when the rollout completes, and undo has nothing to go back to.
lesson:
  question: Where does kubectl rollout undo find the old version?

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
      revisionHistoryLimit: 10 # the default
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

# A manifest cannot say how long its program takes to start and to stop.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 55, run: "kubectl rollout history deployment/api"}
  - {at: 60, run: "kubectl rollout undo deployment/api"}

tracks:
  - name: History limit 10
  - name: History limit 0
    patch: {spec: {revisionHistoryLimit: 0}}
