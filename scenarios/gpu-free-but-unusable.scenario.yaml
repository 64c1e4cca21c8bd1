format: 1
title: Free, but unusable
description: >-
  A dashboard shows four free GPUs in each of these clusters, and no new Pod can use one. They are
  scattered over nodes, or of another model, or cut into MIG slices of another size.

lesson:
  question: Why is a Pod Pending while GPUs are free?
  chapters:
    - title: Four are free in each cluster
      view: capacity
    - title: No new Pod can use them
      from: {event: command}
    - title: All three stall
      from: {event: deadlineExceeded}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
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

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}

tracks:
  # Each Pod needs four GPUs on one node, and each node has two left.
  - name: Scattered
    nodes:
      - name: gpu
        count: 2
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 6}
    patch:
      spec:
        replicas: 2
        template:
          spec:
            containers:
              - name: llm
                resources:
                  limits: {nvidia.com/gpu: 4}

  - name: Another model
    nodes:
      - name: h100
        count: 2
        labels: {nvidia.com/gpu.product: H100}
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 4}
      - name: l4
        labels: {nvidia.com/gpu.product: L4}
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 4}
    patch:
      spec:
        template:
          spec:
            nodeSelector: {nvidia.com/gpu.product: H100}

  # To the scheduler, each MIG profile is a resource of its own.
  - name: Another MIG profile
    nodes:
      - name: mig
        count: 2
        allocatable:
          cpu: "32"
          memory: 128Gi
          nvidia.com/mig-3g.40gb: 4
          nvidia.com/mig-1g.10gb: 2
    patch:
      spec:
        template:
          spec:
            containers:
              - name: llm
                resources:
                  limits: {nvidia.com/gpu: null, nvidia.com/mig-3g.40gb: 1}
