format: 1
title: Running, and never Ready

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: accounts
    spec:
      selector: {app: accounts}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: accounts
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: accounts}
      template:
        metadata:
          labels: {app: accounts}
        spec:
          containers:
            - name: accounts
              image: accounts:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  accounts:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  accounts:v2: {startSeconds: 10, drainSeconds: 4, port: 8080}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - at: 5
    run: >-
      kubectl patch deployment/accounts -p '{"spec": {"template": {"spec": {"containers": [{"name":
      "accounts", "image": "accounts:v2", "readinessProbe": {"httpGet": {"port": 8081}}}]}}}}'
