format: 1
title: The Friday release

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: shop
    spec:
      selector: {app: shop}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
            - name: shop
              image: shop:v2.0.3
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  shop:v2.0.3: {startSeconds: 10, drainSeconds: 4, port: 8080}
  shop:v2.1.0: {pullSeconds: 3, startSeconds: 10, drainSeconds: 4, port: 8080}
  shop:v2.10: {pullSeconds: 3, fault: imagePull}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - {at: 5, run: "kubectl set image deployment/shop shop=shop:v2.10"}
