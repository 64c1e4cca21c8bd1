format: 1
title: What a disruption budget stops
description: >-
  The budget asks for all four Pods, so it allows no disruption. A drain evicts Pods and is refused;
  a rollout deletes them, and never asks.

lesson:
  question: Can a PodDisruptionBudget hold up a rollout?
  chapters:
    - title: Four Pods, and a budget that asks for four
      view: pods
    - title: A rollout, and a drain
      from: {event: command}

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

  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: api
    spec:
      minAvailable: 4
      selector:
        matchLabels: {app: api}

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Rollout

  - name: Drain
    script:
      - {at: 5, run: "kubectl drain node-1"}
      - {at: 60, run: "kubectl get pdb"}
