format: 1
title: A slow start under a liveness probe
description: >-
  v2 needs 90 s to boot, and the liveness probe gives up after three failures ten seconds apart.
  A startup probe holds it off until the program has come up once.

lesson:
  question: Why is a program that only needs time killed again and again?
  chapters:
    - title: Four Pods under a liveness probe
      view: pods
    - title: v2 boots slowly
      from: {event: command}
    - title: Every restart begins from nothing
      from: {event: containerExited}

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1
              livenessProbe:
                httpGet: {path: /healthz, port: 8080}
                periodSeconds: 10
                failureThreshold: 3

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 90, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

until: 640

tracks:
  - name: Liveness alone

  - name: With a startup probe
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                startupProbe:
                  httpGet: {path: /healthz, port: 8080}
                  periodSeconds: 10
                  failureThreshold: 30
