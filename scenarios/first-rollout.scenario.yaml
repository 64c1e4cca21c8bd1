format: 1
title: A new template, a new ReplicaSet
description: >-
  A ReplicaSet never updates its Pods. To run a new image, the Deployment makes a second
  ReplicaSet, and moves the replicas from the old one to the new.
lesson:
  question: How do running Pods get a new version?

nodes:
  - name: node-1
    allocatable: {cpu: 2, memory: 4Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
                periodSeconds: 1

images:
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 35, run: "kubectl get replicasets"}

tracks:
  - name: RollingUpdate
