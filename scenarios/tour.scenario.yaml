format: 1
title: A tour of one rollout
description: >-
  The whole story, on three nodes: a Pod is added and placed, v2 replaces v1 one Pod at a time,
  v3 never gets ready, and an undo brings v2 back.
lesson:
  question: What really happens when you ship a new version?
  # Each chapter begins at an event, and may change the view.
  chapters:
    - {title: Three Pods are running, view: pods}
    - {title: The fourth Pod needs a node, from: {event: podBound}, view: scheduler}
    - {title: It starts and turns Ready, from: {event: podReady}, view: pods}
    - {title: v2 replaces v1 one by one, from: {event: templateChanged}, view: pods}
    - {title: Draining Pods held room too, from: {event: rolloutComplete}, view: capacity}
    - {title: v3 never gets ready, from: {event: templateChanged, occurrence: 2}, view: pods}
    - {title: Nothing rolls back by itself, from: {event: deadlineExceeded}, view: pods}
    - {title: You undo, from: {event: templateChanged, occurrence: 3}, view: history}

nodes:
  - {name: node-1, allocatable: {cpu: 2, memory: 4Gi}}
  - {name: node-2, allocatable: {cpu: 2, memory: 4Gi}}
  - {name: node-3, allocatable: {cpu: 3, memory: 6Gi}} # larger, so that no choice is a tie

objects:
  # Another team's Pod, which leaves node-1 too little CPU for ours.
  - apiVersion: v1
    kind: Pod
    metadata:
      name: batch
    spec:
      nodeName: node-1
      containers:
        - name: batch
          image: batch:v1
          resources:
            requests: {cpu: 1800m, memory: 1Gi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      progressDeadlineSeconds: 60 # 600 by default
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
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
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  batch:v1: {startSeconds: 10, drainSeconds: 4}
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}
  web:v3: {startSeconds: 10, drainSeconds: 4, fault: neverReady} # it runs, and never serves

script:
  - {at: 5, run: "kubectl scale deployment/web --replicas=4"}
  - {at: 20, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 70, run: "kubectl set image deployment/web web=web:v3"}
  - {at: 150, run: "kubectl rollout undo deployment/web"}
  - {at: 155, run: "kubectl rollout history deployment/web"}

tracks:
  - name: RollingUpdate
