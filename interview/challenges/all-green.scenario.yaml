format: 1
title: All green, and down

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: portal
    spec:
      selector: {app: portal}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: portal
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: portal}
      template:
        metadata:
          labels: {app: portal}
        spec:
          containers:
            - name: portal
              image: portal:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  portal:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  portal:v2: {startSeconds: 10, drainSeconds: 4, port: 9090}

traffic: {requestsPerSecond: 10, requestSeconds: 0.5}

script:
  - at: 5
    run: >-
      kubectl patch deployment/portal -p '{"spec": {"template": {"spec": {"containers": [{"name": "portal",
      "image": "portal:v2", "readinessProbe": {"httpGet": {"port": 9090}}}]}}}}'
