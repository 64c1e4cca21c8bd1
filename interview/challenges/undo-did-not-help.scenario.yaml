format: 1
title: The undo did not help

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: feed
    spec:
      selector: {app: feed}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: feed
    spec:
      replicas: 4
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: feed}
      template:
        metadata:
          labels: {app: feed}
        spec:
          containers:
            - name: feed
              image: feed:v1
              resources:
                limits: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  feed:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  feed:v2: {startSeconds: 10, drainSeconds: 4, port: 8080, fault: oom, faultAfterSeconds: 45}
  feed:v3: {startSeconds: 10, drainSeconds: 4, port: 8080, fault: oom, faultAfterSeconds: 5}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - {at: 5, run: "kubectl set image deployment/feed feed=feed:v2"}
  - {at: 70, run: "kubectl set image deployment/feed feed=feed:v3"}
  - {at: 110, run: "kubectl rollout undo deployment/feed"}
