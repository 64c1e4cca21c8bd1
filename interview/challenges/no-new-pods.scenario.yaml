format: 1
title: No new Pods

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: billing
    spec:
      selector: {app: billing}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: team
    spec:
      hard: {requests.cpu: "2", requests.memory: 4Gi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: billing
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: billing}
      template:
        metadata:
          labels: {app: billing}
        spec:
          containers:
            - name: billing
              image: billing:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  billing:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  billing:v2: {startSeconds: 10, drainSeconds: 4, port: 8080}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - {at: 5, run: "kubectl set image deployment/billing billing=billing:v2"}
