format: 1
title: A release that crashes on start
description: >-
  v2 exits a second after every start. How many old Pods are left to serve depends only on the
  strategy, until someone undoes it.
lesson:
  question: Who keeps serving while the new version crashes?
  chapters:
    - {title: "Ship a v2 that crashes", view: traffic}

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports:
        - {port: 80, targetPort: 8080}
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
  api:v1: {pullSeconds: 8, startSeconds: 10, drainSeconds: 4}
  api:v2: {pullSeconds: 8, startSeconds: 10, drainSeconds: 4, fault: crash}

# The load needs 16 slots. Four Pods have 20, and three have 15.
traffic: {requestsPerSecond: 32, requestSeconds: 0.5, podConcurrency: 5, queueTimeoutSeconds: 1}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 60, run: "kubectl rollout undo deployment/api"}
until: 90

tracks:
  - name: Surge 1, unavailable 0
  - name: The defaults
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}
