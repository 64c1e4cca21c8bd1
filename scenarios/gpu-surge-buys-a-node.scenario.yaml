format: 1
title: The surge that buys a GPU node
description: >-
  Every GPU is in use, and the cluster can grow. The surge Pod gets a new node, which takes minutes
  to join and then stays.

nodes:
  - name: gpu
    count: 2
    maxCount: 4
    provisionSeconds: 300
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 4
      progressDeadlineSeconds: 1200
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          terminationGracePeriodSeconds: 60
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
  llm:v1: {startSeconds: 120, drainSeconds: 30}
  llm:v2: {startSeconds: 120, drainSeconds: 30}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}

tracks:
  - name: Surge 1

  - name: No surge
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 1}

  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}

lesson:
  question: What does a rollout cost on a cluster that can grow?
  chapters:
    - title: Every GPU is in use, but the cluster can grow
      tracks: [Surge 1]
      text: A **node autoscaler** adds a node when a Pod fits nowhere else.
      show: [deployment, bounds, replicaSets, nodes, resources, service]
      highlight: [nodeAutoscaler]
      when: free = 0
      notes: >-
        Rollscope's node autoscaler is its own simple model. The Cluster Autoscaler and Karpenter
        have many more rules.
    - title: The surge Pod fits nowhere, so a node is ordered
      from: nodeRequested
      text: The node autoscaler sees the Pending Pod. It does not know that the need is temporary.
      show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
      highlight: [scheduler, pods pending, nodeAutoscaler]
      when: pending v2 > 0 and terminating = 0
    - title: The rollout waits for the node
      from: {event: nodeRequested, after: 120}
      text: >-
        A machine takes {provisionTime} to boot and join. That time counts against the progress
        deadline.
      highlight: [pods pending, nodeAutoscaler]
      when: pending v2 > 0 and provisionTime > 120 s
    - title: Without a surge, a node is ordered too
      from: {event: nodeRequested, after: 170}
      tracks: [No surge]
      text: >-
        An old Pod goes first, but keeps its GPU for {drain v1}. Its replacement is Pending
        meanwhile, and that is enough.
      highlight: [pods pending, pods terminating, nodeAutoscaler]
      when: maxSurge = 0 and pending v2 > 0 and terminating > 0
    - title: The node joins, and the surge Pod starts
      from: {event: nodeAdded, after: 30}
      tracks: [Surge 1]
      text: The Pod waited {longestWait}. From here on, the rollout has room.
      highlight: [pods v2]
      when: starting v2 > 0 and pending = 0
    - title: The rollout is over, and the node stays
      from: {event: rolloutComplete, after: 31}
      text: >-
        The cluster now has {capacity} for {replicas|replica}. You pay for the spare ones until the
        Pods are packed onto fewer nodes.
      highlight: [pods]
      when: free > 0 and addedNodes > 0
      notes: >-
        A real autoscaler removes a node that has been underused for about ten minutes, and evicts
        its Pods to do so. Rollscope removes none.
    - title: Recreate needs no node, but is down for {downtime}
      from: {event: rolloutComplete, track: Surge 1, after: 31}
      tracks: [Recreate]
      track: Recreate
      text: It creates the new Pods only when the old ones are gone, so none is ever Pending.
      highlight: [pods]
      when: strategy = Recreate and addedNodes = 0 and downtime > 0 s
  predict:
    - ask: With `maxSurge` at 0, would the cluster grow?
      before: {event: nodeRequested, after: 170}
      track: No surge
      answer: Yes
      why: A terminating Pod keeps its GPU, so its replacement fits nowhere at first.
      when: maxSurge = 0 and addedNodes > 0
  remember:
    - Any Pending Pod can add a node, even one that would wait only for seconds.
    - Allow for the node's start in `progressDeadlineSeconds`, and for its cost.
  knobs:
    - {name: provisionSeconds, values: [180, 300]}
