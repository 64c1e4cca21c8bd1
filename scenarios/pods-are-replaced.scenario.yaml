format: 1
title: Pods, and who replaces them
description: >-
  Two Pods are deleted. Nobody owns the first, so it stays gone. A ReplicaSet owns the second, and
  creates another in its place.
lesson:
  question: What happens when you delete a Pod?

nodes:
  - name: node-1
    allocatable: {cpu: 2, memory: 4Gi}

objects:
  # A Pod that was created by itself, with no owner.
  - apiVersion: v1
    kind: Pod
    metadata:
      name: solo
    spec:
      nodeName: node-1
      containers:
        - name: solo
          image: solo:v1
          resources:
            requests: {cpu: 250m, memory: 256Mi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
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
  solo:v1: {startSeconds: 10, drainSeconds: 4}
  web:v1: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl delete pod solo"}
  - {at: 15, run: "kubectl delete pod web-5bfcb5f4c7-g6tzb"}

tracks:
  - name: Two deletions
