format: 1
title: A node dies mid-rollout
description: >-
  Ten GPUs are just enough to roll out eight replicas. Then a node dies. See what follows, without a
  spare node and with one.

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
  - {at: 400, event: {nodeLost: gpu-1}}

tracks:
  - name: No margin

  - name: One spare node
    nodes:
      - name: gpu
        count: 6
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

lesson:
  question: What if a node dies during a rollout?
  chapters:
    - title: The rollout uses all {capacity}
      from: {event: podBound, of: v2, occurrence: 4, after: 30}
      tracks: [No margin]
      text: >-
        {ready|Pod} serve, and {starting|new Pod} are loading. That is just enough, as long as
        nothing fails.
      show: [deployment, scheduler, nodes, resources, service]
      highlight: []
      when: free = 0 and ready = replicas and starting > 1
    - title: A node dies, and takes its GPUs with it
      from: {event: fault, after: 20}
      text: >-
        Kubernetes does not know yet. It still counts {ready|Pod} as Ready, but only {serving} can
        answer.
      highlight: [node gpu-1, service]
      when: serving < ready
    - title: Kubernetes notices, and marks those Pods not Ready
      from: {event: podUnready, after: 10}
      text: >-
        The Service stops sending them requests. They are not replaced yet, in case the node comes
        back.
      highlight: [node gpu-1, service]
      when: ready < replicas and serving = ready
      notes: >-
        By default, a node is marked after 50 s of silence, and its Pods are deleted 5 minutes after
        that.
    - title: The new Pods only make up for the loss
      from: {event: podReady, of: v2, occurrence: 4, after: 5}
      text: >-
        {ready|Pod is|Pods are} serving again. The next round begins, and its Pods are Pending.
      highlight: [pods v2, service]
      when: ready = replicas and pending > 0
    - title: No GPU is left for the surge, so the rollout stalls
      from: deadlineExceeded
      text: >-
        Every working GPU holds a serving Pod. None may go until a new Pod is Ready, and a new Pod
        has no GPU.
      highlight: [deployment, scheduler, pods pending]
      when: free = 0 and maxUnavailable = 0 and pending > 0
    - title: With one spare node, the rollout finishes
      from: end
      tracks: [One spare node]
      text: >-
        This cluster lost a node too, but still had room for the surge. It was done after
        {duration}.
      highlight: [pods v2, service]
      when: outcome = complete and outcome of No margin = stalled and nodes > nodes of No margin
  predict:
    - ask: >-
        The other nodes still have a GPU for each of the {replicas|replica}. Will the rollout
        finish?
      before: deadlineExceeded
      track: No margin
      answer: No
      why: It needs at least one GPU more than the replicas use.
      when: maxUnavailable = 0 and free = 0 and outcome = stalled and ready = replicas
  remember:
    - A cluster that just fits a rollout is one failure away from a stall.
    - A lost node takes all its GPUs, so keep a **whole node** spare.
