# Change anything here, and the picture follows.
format: 1
title: My rollout

# Kubernetes objects, as kubectl apply takes them.
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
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
              readinessProbe:
                httpGet: {path: /ready, port: 80}
                periodSeconds: 1

# What a manifest cannot say.
# Try adding "fault: neverReady" to v2.
images:
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}

# What happens, and at which second.
script:
  - at: 5
    run: kubectl set image deploy/web web=web:v2
