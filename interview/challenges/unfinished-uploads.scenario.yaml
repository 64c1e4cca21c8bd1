format: 1
title: Unfinished uploads

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: photos
    spec:
      selector: {app: photos}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: photos
    spec:
      replicas: 3
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: photos}
      template:
        metadata:
          labels: {app: photos}
        spec:
          terminationGracePeriodSeconds: 60
          containers:
            - name: photos
              image: photos:v1
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1
            - name: tunnel
              image: tunnel:v4

images:
  photos:v1: {startSeconds: 10, drainSeconds: 16, needs: [tunnel]}
  photos:v2: {startSeconds: 10, drainSeconds: 16, needs: [tunnel]}
  tunnel:v4: {startSeconds: 2, drainSeconds: 1}

traffic: {requestsPerSecond: 3, requestSeconds: 15, endpointLagSeconds: 0}

script:
  - {at: 5, run: "kubectl set image deployment/photos photos=photos:v2"}
