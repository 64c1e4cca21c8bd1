format: 1
title: Long streams, no spare GPU

nodes:
  - name: gpu
    count: 3
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: llm
    spec:
      selector: {app: llm}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 6
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  llm:v1: {startSeconds: 120, drainSeconds: 100}
  llm:v2: {startSeconds: 120, drainSeconds: 100}

traffic: {requestsPerSecond: 1, requestSeconds: 90, endpointLagSeconds: 5}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
