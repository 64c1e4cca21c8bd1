format: 1
title: Three times the Pods

nodes:
  - name: node
    count: 4
    allocatable: {cpu: "4", memory: 16Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: orders
    spec:
      selector: {app: orders}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: orders
    spec:
      replicas: 5
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 2, maxUnavailable: 0}
      selector:
        matchLabels: {app: orders}
      template:
        metadata:
          labels: {app: orders}
        spec:
          containers:
            - name: orders
              image: orders:v1
              resources:
                requests: {cpu: 500m, memory: 1Gi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: orders
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}
      minReplicas: 5
      maxReplicas: 15
      metrics:
        - type: Resource
          resource:
            name: cpu
            target: {type: Utilization, averageUtilization: 60}

images:
  orders:v1: {startSeconds: 8, drainSeconds: 4, startCpu: 1, startCpuSeconds: 45}
  orders:v2: {startSeconds: 8, drainSeconds: 4, startCpu: 1, startCpuSeconds: 45}

load:
  - {at: 0, cpu: 1500m}

script:
  - {at: 5, run: "kubectl set image deployment/orders orders=orders:v2"}
