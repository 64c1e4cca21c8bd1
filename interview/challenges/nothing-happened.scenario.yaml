format: 1
title: Nothing happened

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: search
    spec:
      selector: {app: search}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: search
    spec:
      replicas: 4
      paused: true
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: search}
      template:
        metadata:
          labels: {app: search}
        spec:
          containers:
            - name: search
              image: search:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  search:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  search:v2: {startSeconds: 10, drainSeconds: 4, port: 8080}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - {at: 5, run: "kubectl set image deployment/search search=search:v2"}
