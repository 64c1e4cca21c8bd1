format: 1
title: One success makes a Pod Ready
description: >-
  failureThreshold counts the failures that take a Ready Pod out of service. It plays no part in
  becoming Ready: by default, the first success is enough.
lesson:
  question: How many probes must pass before a Pod is Ready?

nodes:
  - name: node-1
    allocatable: {cpu: 2, memory: 4Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: web
              image: web:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 10
                failureThreshold: 3

images:
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/web web=web:v2"}

tracks:
  - name: The defaults
  - name: failureThreshold 9
    patch:
      spec:
        template:
          spec:
            containers:
              - name: web
                readinessProbe: {failureThreshold: 9}
  - name: successThreshold 3
    patch:
      spec:
        template:
          spec:
            containers:
              - name: web
                readinessProbe: {successThreshold: 3}
