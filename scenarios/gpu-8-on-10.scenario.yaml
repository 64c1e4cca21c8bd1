format: 1
title: Eight GPU replicas on ten GPUs
description: >-
  A model server has eight replicas of one GPU each, and may surge by two. Is a cluster with ten
  GPUs enough for a rollout?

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

tracks:
  - name: 10 GPUs

  - name: 13 GPUs
    nodes:
      - name: gpu
        count: 6
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}
      - name: gpu-7
        allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 1}

  # One Pod loads while one shuts down, so none ever waits.
  - name: 10 GPUs, surge 1
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 1}

lesson:
  question: How many GPUs does a rollout need?
  chapters:
    - title: "{replicas|replica} hold {occupied|} of the {capacity}"
      tracks: [10 GPUs]
      text: Each Pod serves a model on one GPU. It takes {start} to load, and {drain} to shut down.
      show: [deployment, bounds, replicaSets, nodes, resources, service]
      highlight: []
      when: occupied = replicas
    - title: You release v2, and the surge takes the spare GPUs
      from: {event: podBound, of: v2, after: 120}
      text: >-
        `maxSurge` allows {maxSurge|extra Pod}. They hold their GPUs while they load, and serve
        nothing yet.
      highlight: [bounds, replicaSet v2, pods v2]
      when: free = 0 and starting v2 = maxSurge and maxSurge > 1
    - title: Old Pods start to shut down, and new ones must wait
      from: {event: podUnschedulable, after: 10}
      text: >-
        Terminating Pods do not count against `maxSurge`, so new ones are created at once. Now
        {pods|Pod} compete for {capacity}.
      show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
      highlight: [scheduler, pods pending, pods terminating]
      when: terminating > 0 and pending > 0 and strategy = RollingUpdate and capacity >= ceiling
    - title: A terminating Pod keeps its GPU
      from: {event: podUnschedulable, after: 55}
      view: capacity
      show: [lanes]
      text: >-
        Each row is one GPU over time. The new Pods must wait {drain}, until the old ones have shut
        down.
      highlight: [pods pending, pods terminating]
      labels:
        - {on: pods pending, text: "{pending|new Pod is|new Pods are} Pending", note: no GPU is free}
        - on: pods terminating
          text: "{terminating|old Pod} shutting down"
          note: each still holds its GPU
      when: terminating > 0 and pending > 0 and free = 0 and drain <= grace
    - title: Every later round waits in the same way
      from: {event: rolloutComplete, after: 90}
      text: The rollout still completes, with no downtime. But it takes {duration}.
      highlight: []
      when: longestWait > 0 s and downtime = 0 and replicas > maxSurge * 2
    - title: A safe GPU budget for this rollout is {budgetNeeded|}
      from: {event: rolloutComplete, after: 90}
      show: [budget]
      text: >-
        Count {budgetSteady|} for the replicas, {budgetSurge|} for the surge and
        {budgetTerminating|} for terminating Pods. Add {budgetRecovery|} to replace a Pod that
        fails.
    - title: With {capacity}, no Pod has to wait
      from: {event: rolloutComplete, track: 10 GPUs, after: 90}
      tracks: [13 GPUs]
      track: 13 GPUs
      show: [lanes]
      highlight: []
      text: >-
        New Pods load while the old ones shut down. The rollout takes {duration} instead of
        {duration of 10 GPUs}.
      when: longestWait = 0 s and duration < duration of 10 GPUs
    - title: A smaller surge fits in {capacity}, but is slower
      from: end
      tracks: ["10 GPUs, surge 1"]
      highlight: []
      text: >-
        With `maxSurge: {maxSurge}`, one Pod loads while one shuts down. No Pod waits, and the
        rollout takes {duration}.
      when: maxSurge = 1 and longestWait = 0 s and duration > duration of 10 GPUs
  predict:
    - ask: >-
        {replicas|replica} and a surge of {maxSurge}: how many GPUs will the Pods want at the peak?
      before: podUnschedulable
      track: 10 GPUs
      answer: peakDemand
      wrong: [replicas, ceiling, replicas * 2]
      why:
        text: Old Pods still hold their GPUs when the next new Pods are created.
        when: peakDemand > ceiling
  remember:
    - A terminating Pod keeps its GPU, but does not count against `maxSurge`.
    - >-
      Budget {budgetSteady|} replicas + {budgetSurge|} surge + {budgetTerminating|} terminating +
      {budgetRecovery|} spare = **{budgetNeeded}**.
  knobs:
    - {name: drainSeconds, values: [60, 90, 120]}
