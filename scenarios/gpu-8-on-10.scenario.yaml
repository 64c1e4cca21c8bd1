format: 1
title: Eight GPU replicas on ten GPUs
description: >-
  Eight replicas and a surge of two seem to need ten GPUs. But a terminating Pod no longer counts
  against maxSurge while it still holds its GPU, so demand reaches twelve and new Pods wait.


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
  question: How many GPUs do eight replicas and a surge of two want?
  chapters:
    - title: Replicas, surge and GPUs
      track: 10 GPUs
      view: capacity
      tab: held
      text: >-
        {replicas|replica} and a surge of {maxSurge} make {ceiling}, and the first cluster has
        {capacity}. A Pod needs {start} to load and {drain} to shut down.
    - title: The surge takes the spare GPUs
      from: {event: podBound, of: v2}
      track: 10 GPUs
      text: The new Pods hold their GPUs all the while they load, and serve nothing yet.
      when:
        - capacity > replicas and capacity <= ceiling and start v2 > 0 s and readinessProbe != none
    - title: Old Pods shut down while new ones wait
      from: podUnschedulable
      track: 10 GPUs
      text: >-
        {terminating|terminating Pod no longer counts|terminating Pods no longer count} against
        maxSurge, so the next are created. But a Pod keeps its GPU until it has shut down.
      when: terminating > 0 and strategy = RollingUpdate and capacity >= ceiling
    - title: The whole budget
      from: rolloutComplete
      track: 13 GPUs
      tab: budget
      text: >-
        {budgetSteady|} steady, {budgetSurge|} for the surge, {budgetTerminating|} terminating and
        {budgetRecovery|} to recover from a loss: {budgetNeeded}. This cluster has {capacity}.
    - title: Or with a smaller surge
      from: rolloutComplete
      track: 10 GPUs, surge 1
      tab: held
      text: >-
        This side loads {maxSurge} at a time, which leaves room for the Pod that shuts down. Demand
        peaked at {peakDemand}. The price is time: {duration}.
      when:
        - maxSurge < maxSurge of 10 GPUs and maxUnavailable = 0 and ceiling < capacity
        - drain <= start and replicas > maxSurge and readinessProbe != none
  predict:
    - ask: >-
        {replicas|replica} of one GPU each, and a surge of {maxSurge}. How many GPUs will be wanted
        at the peak?
      before: templateChanged
      track: 10 GPUs
      answer: peakDemand
      wrong: [replicas, ceiling, replicas * 2]
      why:
        text: The Pods that are terminating still hold theirs when the next surge asks for more.
        when: peakDemand > ceiling
  remember:
    - "Budget for the replicas, the surge, the terminating Pods and a margin: {budgetNeeded} here."
    - text: >-
        Short of that, new Pods wait for old ones to shut down: {duration of 10 GPUs} against
        {duration of 13 GPUs}.
      when:
        - duration of 10 GPUs > duration of 13 GPUs
        - capacity of 10 GPUs < budgetNeeded of 10 GPUs and longestWait of 10 GPUs > 0 s
