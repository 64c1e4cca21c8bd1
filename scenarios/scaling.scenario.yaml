format: 1
title: Scaling up and down
description: >-
  You change one number on the Deployment. It resizes its ReplicaSet, and the ReplicaSet creates
  or deletes Pods until the count is right.
lesson:
  question: Who does what when you ask for more Pods?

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

script:
  - {at: 5, run: "kubectl scale deployment/web --replicas=5"}
  - {at: 25, run: "kubectl scale deployment/web --replicas=3"}

tracks:
  - name: Up, then down
