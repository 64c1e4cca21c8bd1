format: 1
title: A node dies mid-rollout
description: >-
  Ten GPUs are just enough to roll eight replicas. When a node takes two of them with it, nothing is
  left to surge into and the rollout stops for good. One spare node lets it finish.


nodes:
  - name: gpu
    count: 5
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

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
  - {at: 400, event: {nodeLost: gpu-1}}

tracks:
  - name: No margin

  - name: One spare node
    nodes:
      - name: gpu
        count: 6
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

lesson:
  question: What does the recovery margin buy?
  chapters:
    - title: Just enough, or a node more
      view: capacity
      text: >-
        {replicas|replica} and a surge of {maxSurge}, on {capacity} or on {capacity of One spare
        node|}. Both rollouts have room to begin.
      when:
        - capacity = ceiling and capacity of One spare node > capacity
        - ceiling of One spare node = ceiling
    - title: A node dies
      from: fault
      text: >-
        Its GPUs are lost, and the Pods on them. Kubernetes goes on counting those Pods as Ready
        until the node has been silent for a while.
    - title: Nowhere to go
      from: {event: podUnschedulable, occurrence: last}
      track: No margin
      text: >-
        Every GPU that is left holds a serving Pod. None may go until a new one is available, and a
        new one has no GPU.
      when: free = 0 and maxUnavailable = 0 and ready = occupied
    - title: The spare node pays off
      from: rolloutComplete
      track: One spare node
      text: >-
        After the loss there was still room to surge into, so this side finishes. It took
        {duration}.
      when:
        - ready v2 of No margin < replicas and capacity > capacity of No margin and time > 400 s
        - strategy = RollingUpdate
  predict:
    - ask: A node is about to die. How will the rollout with no margin end?
      before: fault
      track: No margin
      answer: outcome
      why:
        text: It can go on only while a GPU is left beyond the {replicas} that serve.
        when: maxUnavailable = 0 and fault v2 = none and restarts = 0 and outcome = stalled
      when: capacity = ceiling
  remember:
    - text: A cluster that just fits a rollout is one failure from a deadlock.
      when:
        - outcome of No margin = stalled and capacity of No margin = ceiling of No margin
        - outcome of One spare node = complete
    - text: >-
        GPUs fail by the node, so size the margin by the node. Ready Pods fell to
        {fewestReady of No margin} without it, and to {fewestReady of One spare node} with it.
      when:
        - capacity of One spare node > capacity of No margin
        - fewestReady of One spare node >= fewestReady of No margin
