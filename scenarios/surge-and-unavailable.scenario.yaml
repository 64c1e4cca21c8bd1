format: 1
title: maxSurge and maxUnavailable
description: >-
  maxSurge is how far above the replica count a rollout may go, and maxUnavailable how far
  below. Together they set how many Pods change at once.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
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
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

# A manifest cannot say how long its program takes to start and to stop.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Surge 1
  - name: Defaults
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
  - name: Unavailable 1
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  - name: Surge 100%
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}

lesson:
  question: How do the two bounds trade speed, spare room and serving Pods?
  chapters:
    - title: An upper and a lower limit
      view: pods
      text: >-
        maxSurge sets the most Pods allowed, and maxUnavailable the fewest that must be available.
        Each track's gauge measures its Pods against both.
      when: strategy = RollingUpdate
    - title: Room above
      from: replicaSetCreated
      track: Surge 1
      text: >-
        At least {replicas|Pod} must be available, so no old Pod can stop yet. New Pods come first,
        up to {ceiling} in all.
      when: maxUnavailable = 0 and replicas > 0
    - title: The defaults do not wait
      from: podDeleted
      track: Defaults
      text: >-
        You may hear that by default an old Pod goes only after a new one is Ready. Here
        {terminating v1|old Pod is|old Pods are} already terminating, and
        {ready v2|new Pod is|new Pods are} Ready.
      when:
        - ready v2 = 0 and terminating v1 > 0 and maxSurgeWritten = 25%
        - maxUnavailableWritten = 25%
    - title: Room below
      from: podDeleted
      track: Unavailable 1
      text: >-
        With no surge, an old Pod must go before a new one can be created. It needs little spare
        room, and only {floor} serve.
      when: maxSurge = 0
    - title: All at once
      from: replicaSetCreated
      track: Surge 100%
      text: >-
        A whole second set starts beside the first. Now play on, and count the rounds in each track.
      when: maxSurge >= replicas and replicas > 0
  predict:
    - ask: On the default bounds, how few of the {replicas|Pod} will be Ready at the worst moment?
      before: templateChanged
      track: Defaults
      answer: fewestReady
      wrong: [replicas, 0]
      why:
        text: >-
          maxUnavailable is {maxUnavailableWritten} of {replicas}, which comes to {maxUnavailable}.
          The controller uses that allowance at once.
        when: maxUnavailable > 0 and fewestReady < replicas
      when: maxSurgeWritten = 25% and maxUnavailableWritten = 25%
    - ask: Which track will finish first?
      before: {event: podReady, of: v2}
      answer: fastest
      why:
        text: >-
          The wider the gap between the two limits, the more Pods change in one round. It takes
          {duration of Surge 100%} with a surge of 100%, and {duration of Surge 1} with one Pod.
        when:
          - fastest = Surge 100% and maxSurgeWritten of Surge 100% = 100%
          - maxSurge of Surge 1 = 1 and maxUnavailable of Surge 1 = 0
  remember:
    - maxSurge spends spare room, and maxUnavailable spends serving Pods. Either buys speed.
    - Their sum is how many Pods can change at once.
    - text: >-
        The defaults let the Ready Pods fall to {fewestReady of Defaults} of {replicas of Defaults}.
        To keep them all, set maxUnavailable to 0.
      when:
        - fewestReady of Defaults < replicas of Defaults and maxUnavailableWritten of Defaults = 25%
        - maxSurgeWritten of Defaults = 25%
