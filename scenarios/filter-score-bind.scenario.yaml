format: 1
title: Filter, score, bind
description: >-
  Three nodes already run other Pods. A Deployment grows by one Pod at a time, and the scheduler
  places each: it rules nodes out, scores the rest and binds the Pod to the best, until none has room.

lesson:
  question: How does the scheduler choose a node?
  chapters:
    - title: Three nodes, partly full
      view: scheduler
    - title: The most room wins
      from: {event: command}
    - title: Spread outweighs room
      from: {event: command, occurrence: 2}
    - title: One node is left
      from: {event: command, occurrence: 5}
    - title: No node fits
      from: {event: command, occurrence: 6}

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "2", memory: 4Gi}

objects:
  # Three tenants that were here first.
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch}
    spec:
      nodeName: node-1
      containers:
        - name: main
          image: other:v1
          resources:
            requests: {cpu: 1800m, memory: 1Gi}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cache}
    spec:
      nodeName: node-2
      containers:
        - name: main
          image: other:v1
          resources:
            requests: {cpu: "1", memory: 1Gi}
  - apiVersion: v1
    kind: Pod
    metadata: {name: logs}
    spec:
      nodeName: node-3
      containers:
        - name: main
          image: other:v1
          resources:
            requests: {cpu: 200m, memory: 512Mi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 0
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

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  other:v1: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 10, run: kubectl scale deployment/api --replicas=1}
  - {at: 20, run: kubectl scale deployment/api --replicas=2}
  - {at: 30, run: kubectl scale deployment/api --replicas=3}
  - {at: 40, run: kubectl scale deployment/api --replicas=4}
  - {at: 50, run: kubectl scale deployment/api --replicas=5}
  - {at: 60, run: kubectl scale deployment/api --replicas=6}

until: 60
