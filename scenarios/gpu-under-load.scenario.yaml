format: 1
title: maxUnavailable under load
description: >-
  There is no spare GPU, so a rollout has to take Pods out of service while requests keep arriving.
  Take one at a time, or two.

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
    - title: The traffic needs {podsForLoad} of the {replicas|Pod}
      tracks: [maxUnavailable 1]
      text: There is no spare GPU. A rollout has to stop an old Pod before a new one can start.
      show: [deployment, bounds, nodes, resources, service]
      highlight: []
      when: free = 0 and podsForLoad < replicas
    - title: Two at a time should be twice as fast
      from: {event: podDeleted, after: 10}
      tracks: []
      text: >-
        The left side carries on with {serving|Pod}, and the right with
        {serving of maxUnavailable 2}. The requests arrive as before.
      show: [deployment, nodes, service]
      highlight: [pods v1 terminating, service]
      when: maxUnavailable = 1 and maxUnavailable of maxUnavailable 2 = 2 and serving < replicas
    - title: "{serving|Pod} cannot keep up, so a queue grows"
      from: {event: podDeleted, after: 300}
      track: maxUnavailable 2
      view: traffic
      show: [queue]
      text: >-
        A request waits when every Pod is busy. {queued} are waiting on the right, and
        {queued of maxUnavailable 1} on the left.
      highlight: []
      when: podsForLoad > serving and queued > queued of maxUnavailable 1
    - title: New Pods bring no relief
      from: {event: podReady, of: v2, after: 400}
      track: maxUnavailable 2
      text: >-
        Each one that becomes Ready lets another old Pod go. So it is still {serving|Pod}, and now
        {queued} requests wait.
      highlight: []
      when: podsForLoad > serving and queued > 0
    - title: The faster rollout makes every user wait
      from: rolloutComplete
      track: maxUnavailable 2
      show: [latency]
      text: >-
        **Latency** is the time to get an answer. The right side is done after {duration}, with
        {queued|request} still waiting.
      highlight: []
      when: queued > 0 and ready v2 of maxUnavailable 1 < replicas
    - title: The slower rollout never falls behind
      from: rolloutComplete
      track: maxUnavailable 1
      show: [queue]
      text: >-
        It takes {duration}, but {floor|Pod} can carry the load. The right side caught up only after
        its rollout.
      highlight: []
      when:
        - podsForLoad <= floor and podsForLoad > floor of maxUnavailable 2
        - queued of maxUnavailable 2 = 0
  predict:
    - ask: The first new Pods are about to become Ready. What will the queue on the right do?
      before: {event: podReady, of: v2}
      track: maxUnavailable 2
      answer: Keep growing
      wrong: [Empty, Stay level]
      why: The rollout stays at its minimum of Pods until the last round.
      when: podsForLoad > floor and replicas > maxUnavailable * 2 and readinessProbe != none
  remember:
    - With one Pod too few, the queue grows for the **whole** rollout.
    - Choose `maxUnavailable` so that the rest can carry your peak load.
