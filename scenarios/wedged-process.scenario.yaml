format: 1
title: A process that hangs
description: >-
  One process stops answering and never exits. Its readiness probe takes it out of the Service,
  but only a liveness probe gives its place back.
lesson:
  question: What is a liveness probe for?
  chapters:
    - {title: "One process hangs", view: traffic}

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
  api:v1: {startSeconds: 10, drainSeconds: 4}

# The load needs 32 slots. Four Pods have 40, and three have 30.
traffic: {requestsPerSecond: 32, requestSeconds: 1, podConcurrency: 10, queueTimeoutSeconds: 2}

script:
  - {at: 10, event: {podHangs: api}}
until: 150

tracks:
  - name: No liveness probe
  - name: With one
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                livenessProbe:
                  httpGet: {path: /healthz, port: 8080}
                  initialDelaySeconds: 10
                  periodSeconds: 10
