format: 1
title: A tour of one rollout
description: >-
  The whole story, on three nodes: a Pod is added and placed, v2 replaces v1 one Pod at a time,
  v3 never gets ready, and an undo brings v2 back.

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

lesson:
  question: What really happens when you ship a new version?
  chapters:
    - title: A program, running
      view: pods
      text: >-
        Each card is a Pod: one running copy of your program. Press Space to play, or Right to step.
        L explains the picture.
      when: replicas > 0
    - title: A new Pod needs a node
      from: podBound
      view: scheduler
      text: The scheduler rules out the nodes that are too full, and scores the rest.
    - title: v2 replaces v1
      from: templateChanged
      view: pods
      text: "Watch the order: a new Pod turns Ready, and only then does an old one go."
      when: maxUnavailable = 0
    - title: What it took in room
      from: rolloutComplete
      view: capacity
      text: A Pod holds room while it starts, and while it stops.
    - title: v3 never gets Ready
      from: {event: templateChanged, occurrence: 2}
      view: pods
      text: This release is broken. Keep an eye on the v2 Pods.
      when: fault v3 != none and fault v3 != errors and readinessProbe != none and start v3 > 1 s
    - title: You undo
      from: {event: templateChanged, occurrence: 3}
      view: history
      text: The old ReplicaSet was kept, and undo makes it the current one again.
  predict:
    - ask: v3 is stuck, and its deadline is about to pass. What happens?
      before: deadlineExceeded
      when: version = v3
  remember:
    - A Deployment rolls out by growing a new ReplicaSet and shrinking the old one.
    - text: A release that never turns Ready only stalls. The old Pods go on serving.
      when: downtime = 0
    - Kubernetes does not roll back by itself. You do.
