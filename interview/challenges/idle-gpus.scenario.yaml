format: 1
title: Idle GPUs

nodes:
  - name: general
    count: 2
    allocatable: {cpu: "8", memory: 32Gi}
  - name: gpu
    count: 2
    allocatable: {cpu: "16", memory: 64Gi, nvidia.com/gpu: 2}
    taints:
      - {key: dedicated, value: ml, effect: NoSchedule}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: ranker
    spec:
      selector: {app: ranker}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: ranker
    spec:
      replicas: 3
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: ranker}
      template:
        metadata:
          labels: {app: ranker}
        spec:
          tolerations:
            - {key: dedicated, value: ml, effect: NoSchedule}
          containers:
            - name: ranker
              image: ranker:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  ranker:v1: {startSeconds: 30, drainSeconds: 4, port: 8080}
  ranker:v2: {startSeconds: 30, drainSeconds: 4, port: 8080}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - at: 5
    run: >-
      kubectl patch deployment/ranker -p '{"spec": {"template": {"spec": {"tolerations": null,
      "containers": [{"name": "ranker", "image": "ranker:v2"}]}}}}'
