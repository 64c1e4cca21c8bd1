format: 1
title: No spare GPU
description: >-
  With every GPU in use, a new Pod waits for an old one to go, and the old one may not go until the
  new one is Ready. Allowing one unavailable Pod breaks the circle, at a cost in serving capacity.


nodes:
  - name: gpu
    count: 4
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
  - name: Surge first

  - name: Make room first
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 1}

lesson:
  question: How do you roll out when every GPU is taken?
  chapters:
    - title: Every GPU is taken
      view: capacity
      text: >-
        {replicas|replica} hold all {capacity}. A GPU is given to one Pod whole, so nothing can
        squeeze in beside them.
      when: replicas = capacity
    - title: Surging into nothing
      from: podUnschedulable
      track: Surge first
      text: >-
        A new Pod needs a GPU from an old one. An old one may go only when a new one is available.
        Neither can move.
      when: maxUnavailable = 0 and replicas = capacity
    - title: Making room first
      from: podDeleted
      track: Make room first
      text: >-
        maxUnavailable {maxUnavailable} lets an old Pod go unreplaced. Its GPU passes to a new Pod
        after a shutdown of {drain v1}.
      when: maxUnavailable > 0 and replicas = capacity and drain v1 <= grace v1
    - title: Slow, against never
      from: deadlineExceeded
      track: Surge first
      text: >-
        The first track has {ready v2|new Pod} Ready. The second has {ready v2 of Make room first},
        and each round takes it {drain + start}.
      when:
        - ready v2 = 0 and ready v2 of Make room first > 0 and replicas = capacity
        - drain <= grace and readinessPeriod = 1 s and startupProbe = none
  predict:
    - ask: >-
        Making room first, a Pod shuts down for {drain} and the next loads for {start}. How long for
        all {replicas}?
      before: podDeleted
      track: Make room first
      answer: duration
      wrong: [start * replicas, drain * replicas, drain + start]
      why:
        text: With no spare GPU, shutdown and loading cannot overlap. Every round pays for both.
        when: replicas = capacity and drain > 0 s and start > 0 s
      when: maxSurge = 0 and drain <= grace and readinessProbe != none
  remember:
    - With no spare GPU and maxUnavailable 0, a rollout cannot take its first step.
    - text: >-
        maxUnavailable breaks the circle with serving Pods: {fewestReady of Make room first} of
        {replicas} served, for {duration of Make room first}.
      when: outcome of Surge first = stalled and maxUnavailable of Make room first > 0
