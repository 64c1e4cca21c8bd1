format: 1
title: maxUnavailable under load
description: >-
  With no spare GPU, a rollout has to take Pods out of service. Seven Pods can just carry this
  traffic. Six cannot, and the queue grows for as long as the rollout lasts.

nodes:
  - name: gpu
    count: 4
    allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: llm
    spec:
      selector: {app: llm}
      ports:
        - {port: 80, targetPort: 8000}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 0
          maxUnavailable: 1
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
                httpGet: {path: /ready, port: 8000}
                periodSeconds: 1

images:
  llm:v1: {startSeconds: 240, drainSeconds: 90}
  llm:v2: {startSeconds: 240, drainSeconds: 90}

# 3.4 a second for 8 s each keep 27.2 slots busy. Seven Pods have 28.
traffic: {requestsPerSecond: 3.4, requestSeconds: 8, podConcurrency: 4}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
until: 2700

tracks:
  - name: maxUnavailable 1
  - name: maxUnavailable 2
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 2}

lesson:
  question: How many Pods can you spare at peak load?
  chapters:
    - title: Busy, with a little to spare
      view: traffic
      tab: queue
      text: >-
        There is no spare GPU, so the rollout must take Pods out of service. Watch the queue on each
        side.
      when:
        - free = 0 and podsForLoad < replicas and podsForLoad * 2 > replicas and replicas = capacity
    - title: Fewer Pods, the same load
      from: podDeleted
      track: maxUnavailable 2
      text: >-
        The left carries on with {serving of maxUnavailable 1|Pod}, and the right with {serving}.
        The requests arrive as before.
      when: requestRate > 0 and serving < replicas and replicas <= capacity
    - title: After one round
      from: {event: podReady, of: v2}
      track: maxUnavailable 2
      text: >-
        The queue holds {queued of maxUnavailable 1|request} on the left, and {queued} on the right.
        Each Pod that turns Ready lets another go, so there is no relief.
      when:
        - podsForLoad > floor and replicas > maxUnavailable and readinessProbe != none
        - queued > 0
    - title: Faster, but at what price
      from: rolloutComplete
      track: maxUnavailable 2
      text: This side is done, with {queued|request} waiting. Only now can it begin to catch up.
      when: queued > 0 and ready v2 of maxUnavailable 1 < replicas and podsForLoad < replicas
  predict:
    - ask: With {maxUnavailable|Pod} out at a time, how long will the right side run short-handed?
      before: templateChanged
      track: maxUnavailable 2
      answer: duration
      wrong: [drain + start, start, duration of maxUnavailable 1]
      why:
        text: >-
          Not for one round, but for all of them: the rollout stays at its minimum of available Pods
          from the first step to the last.
        when: readinessProbe != none and replicas > maxUnavailable
      when: free = 0 and maxUnavailable > 0 and maxUnavailable <= replicas
    - ask: >-
        The right side has {queued|request} waiting. How many will there be when its first new Pods
        turn Ready?
      before: {event: podReady, of: v2, track: maxUnavailable 1}
      track: maxUnavailable 2
      answer: queued
      wrong: [0, queued * 10]
      why: >-
        {serving of maxUnavailable 2|Pod} cannot keep up, so the queue grows by the same amount
        every second.
      when:
        - queued > 0 and podsForLoad > serving and ready v2 = 0 and start > 0 s
        - startupProbe = none
  remember:
    - >-
      Once requests come faster than the Pods can finish them, the queue does not just get longer.
      It keeps growing.
    - "Choose maxUnavailable from your peak load: the Pods that remain must carry it throughout."
