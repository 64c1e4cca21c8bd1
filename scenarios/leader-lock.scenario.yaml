format: 1
title: Ready only with the lock
description: >-
  The program serves only while it holds a leader lock, and lets go when it exits. The new Pod waits
  for the old one's lock, and the old one waits for the new Pod to be Ready.

lesson:
  question: How can two healthy Pods wait for each other for ever?
  chapters:
    - title: One Pod holds the lock
      view: pods
    - title: The new Pod asks for it
      from: {event: command}
    - title: Only Recreate gets through
      from: {event: deadlineExceeded}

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
      replicas: 1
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

# startSeconds count from when the lock is won.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4, exclusive: leader}
  api:v2: {startSeconds: 10, drainSeconds: 4, exclusive: leader}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: RollingUpdate

  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}
