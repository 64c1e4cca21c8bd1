format: 1
title: The Pod that never started

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: checkout
    spec:
      selector: {app: checkout}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: checkout
    data:
      currency: EUR
      payments_url: http://payments

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: checkout}
      template:
        metadata:
          labels: {app: checkout}
        spec:
          containers:
            - name: checkout
              image: checkout:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  checkout:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  checkout:v2: {startSeconds: 10, drainSeconds: 4, port: 8080}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - at: 5
    run: >-
      kubectl patch deployment/checkout -p '{"spec": {"template": {"spec": {"containers": [{"name": "checkout",
      "image": "checkout:v2", "env": [{"name": "PAYMENTS_URL", "valueFrom":
      {"configMapKeyRef": {"name": "checkout", "key": "payments-url"}}}]}]}}}}'
