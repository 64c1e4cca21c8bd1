format: 1
title: No last words

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: reports
    spec:
      selector: {app: reports}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: reports
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: reports}
      template:
        metadata:
          labels: {app: reports}
        spec:
          containers:
            - name: reports
              image: reports:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
                limits: {memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  reports:v1: {startSeconds: 10, drainSeconds: 4, port: 8080, memory: 430Mi}
  reports:v2: {startSeconds: 10, drainSeconds: 4, port: 8080, memory: 700Mi, faultAfterSeconds: 6}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - {at: 5, run: "kubectl set image deployment/reports reports=reports:v2"}
