format: 1
title: Terminating Pods pile up
description: >-
  A terminating Pod counts towards no bound, yet it holds its room until it exits. When Pods shut
  down more slowly than they start, they pile up beyond replicas + maxSurge.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 6
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          terminationGracePeriodSeconds: 120 # long enough for the shutdown
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

# Each Pod finishes long requests before it exits.
images:
  api:v1: {startSeconds: 10, drainSeconds: 90}
  api:v2: {startSeconds: 10, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Slow drain

lesson:
  question: Does maxSurge limit how many Pods exist?
  chapters:
    - title: Quick to start, slow to stop
      view: pods
      text: These Pods start in {start} and need {drain} to finish their work.
      when: drain > start and grace > start
    - title: Deleted, and no longer counted
      from: podDeleted
      text: >-
        The hatched Pod still runs. On the gauge it moves past the limit, to “not counted”, and the
        next Pod is created at once.
      when: terminating > 0 and drain > 0 s and grace > 0 s and replicas > maxSurge
    - title: The pile
      from: {event: podDeleted, occurrence: last}
      text: >-
        You may hear that maxSurge caps the Pods in existence. The limit is {ceiling}, and {pods}
        exist: {terminating} of them are terminating.
      when: pods > ceiling
    - title: Complete, but not over
      from: podGone
      view: capacity
      text: The old Pods leave one by one. Until it exits, each holds its CPU and memory.
      when: ready v2 = replicas and terminating > 0
  predict:
    - ask: >-
        There {replicas?is|are} {replicas|replica}, and maxSurge is {maxSurge}. How many Pods will
        exist at the peak?
      before: templateChanged
      answer: peakPods
      wrong: [replicas, ceiling, ceiling + 1]
      why:
        text: >-
          The limit of {ceiling} applies to what the ReplicaSets want. A terminating Pod is wanted
          by none of them.
        when: peakPods > ceiling
  remember:
    - text: >-
        maxSurge caps the sizes of the ReplicaSets. Terminating Pods come on top: {peakPods}
        existed, although the limit was {ceiling}.
      when: peakPods > ceiling
    - >-
      The longer a Pod takes to shut down, compared with how fast it starts, the more spare room a
      rollout needs.
