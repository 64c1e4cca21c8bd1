format: 1
title: Ten GPUs, twenty minutes

nodes:
  - name: gpu
    count: 5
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
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          terminationGracePeriodSeconds: 120
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  llm:v1: {startSeconds: 240, drainSeconds: 90}
  llm:v2: {startSeconds: 240, drainSeconds: 90}

traffic: {requestsPerSecond: 1, requestSeconds: 80}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
