format: 1
title: Free, but unusable
description: >-
  A dashboard shows four free GPUs in each of these clusters, and no new Pod can use one. They are
  scattered over nodes, or of another model, or cut into MIG slices of another size.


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

lesson:
  question: Why is a Pod Pending while GPUs are free?
  chapters:
    - title: Free, says the dashboard
      view: scheduler
      text: >-
        Each of these clusters has idle GPUs. Look at where they are, and at what one Pod asks for.
      when: free gpu of Scattered > 0 and free gpu of Another model > 0
    - title: Scattered
      from: podUnschedulable
      track: Scattered
      view: scheduler
      text: >-
        {free} are free, spread over the nodes, and the Pod needs {podRequest|} on one. The
        scheduler does not move Pods to make room.
      when: free >= podRequest
    - title: Another model
      from: podUnschedulable
      track: Another model
      view: scheduler
      text: The free GPUs are on the L4 node. The Pod's nodeSelector asks for an H100.
      when: free gpu > 0
    - title: Another slice
      from: podUnschedulable
      track: Another MIG profile
      view: scheduler
      text: Each MIG profile is a resource of its own. Small slices do not add up to a large one.
    - title: On paper, and in fact
      from: deadlineExceeded
      track: Scattered
      view: capacity
      tab: budget
      text: >-
        The budget counts only what these Pods can use. In the first cluster that is
        {budgetSchedulable|} of {budgetNominal}.
      when: cause = insufficientResources
  predict:
    - ask: >-
        {free} are free in the first cluster, and a Pod needs {podRequest}. Will its rollout
        complete?
      before: templateChanged
      track: Scattered
      answer: outcome = complete
      why:
        text: A Pod runs on one node, so only what is free on a single node counts.
        when: outcome = stalled
  remember:
    - Count the Pods that would fit, node by node, and not the GPUs that are free.
    - The shape of the Pod, the model of the card and the size of the slice all have to match.
