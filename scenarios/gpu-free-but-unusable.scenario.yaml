format: 1
title: Free GPUs and Pending Pods
description: >-
  A dashboard shows free GPUs in each of three clusters. See whether a rollout can use them.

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

  - apiVersion: v1
    kind: Service
    metadata:
      name: llm
    spec:
      selector: {app: llm}
      ports: [{port: 80, targetPort: 8080}]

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

lesson:
  question: Can a new Pod use the GPUs that are free?
  chapters:
    - title: This cluster has {free} free
      tracks: [Scattered]
      text: >-
        Each Pod runs a large model, and needs {podRequest}. The rollout needs room for
        {maxSurge|extra Pod}.
      show: [deployment, scheduler, nodes, resources, service]
      highlight: []
      when: free >= podRequest and maxSurge > 0
    - title: A Pod needs all its GPUs on one node
      from: podUnschedulable
      phase: filter
      text: >-
        The free ones are spread over {nodes|node}. The scheduler does not move running Pods to make
        room.
      when: free >= podRequest
    - title: Free GPUs can be the wrong type
      from: podUnschedulable
      phase: filter
      tracks: [Another model]
      text: In this cluster, they are all on the L4 node. The Pod's `nodeSelector` asks for an H100.
      when: free gpu > 0
    - title: Free slices can be the wrong size
      from: podUnschedulable
      phase: filter
      tracks: [Another MIG profile]
      text: >-
        **MIG** cuts a GPU into slices, and each size is its own resource. Only small ones are free,
        and they do not add up.
      labels:
        - {on: pod, text: Needs a large slice, note: only small ones are free}
    - title: Count only the GPUs that your Pods can use
      from: deadlineExceeded
      tracks: [Scattered]
      text: >-
        The first cluster has {budgetNominal}, but whole Pods fit into only {budgetSchedulable|}.
        Its rollout has stalled, like the other two.
      highlight: [deployment, pods pending, node gpu-1, node gpu-2]
      when:
        - cause = insufficientResources and budgetSchedulable < budgetNominal
        - pending of Another model > 0 and pending of Another MIG profile > 0
  predict:
    - ask: "{free} are free, and the new Pod needs {podRequest|}. Will it start?"
      before: templateChanged
      track: Scattered
      answer: outcome = complete
      why:
        text: Only what is free on a single node counts.
        when: outcome = stalled
  remember:
    - Count the Pods that fit, **node by node**, not the free GPUs.
    - The GPU's type and the slice's size must match too.
