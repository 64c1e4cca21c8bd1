format: 1
title: A stalled release and its undo
description: >-
  v2 rolls out well, and v3 never gets ready. The old Pods keep serving, the progress deadline
  only reports the stall, and someone has to undo it.
lesson:
  question: Does Kubernetes roll back a broken release?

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

# A manifest cannot say how long its program takes to start and to stop.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}
  api:v3: {startSeconds: 10, drainSeconds: 4, fault: neverReady} # it runs, and never serves

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - at: 6
    run: kubectl annotate deployment/api kubernetes.io/change-cause='ship v2' --overwrite
  - {at: 60, run: "kubectl set image deployment/api api=api:v3"}
  - at: 61
    run: kubectl annotate deployment/api kubernetes.io/change-cause='ship v3' --overwrite
  - {at: 70, run: "kubectl rollout status deployment/api --watch=false"}
  # By now the progress deadline, 600 s by default, has passed.
  - {at: 700, run: "kubectl rollout status deployment/api --watch=false"}
  - {at: 701, run: "kubectl rollout history deployment/api"}
  - {at: 710, run: "kubectl rollout undo deployment/api"}
  - {at: 720, run: "kubectl rollout history deployment/api"}
  - {at: 721, run: "kubectl rollout status deployment/api --watch=false"}

tracks:
  - name: RollingUpdate
