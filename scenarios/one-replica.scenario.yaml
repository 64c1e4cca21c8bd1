format: 1
title: One replica, two orders
description: >-
  Both strategies create one Pod and terminate one Pod. RollingUpdate creates first, so two
  versions run for a while. Recreate terminates first, so for a while nothing serves.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 1
      # With no strategy, it is RollingUpdate with maxSurge 25% and maxUnavailable 25%.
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
  - name: RollingUpdate
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null} # null removes a field

lesson:
  question: Which comes first, creating the new Pod or terminating the old one?
  chapters:
    - title: Two clusters, one clock
      view: pods
      text: >-
        Left and right get the same command, under different strategies. Watch which comes first:
        the new Pod, or the end of the old one.
      when: strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate
    - title: RollingUpdate creates first
      from: replicaSetCreated
      track: RollingUpdate
      text: The new Pod starts beside the old one, which keeps serving.
      when: ready v1 > 0 and maxSurge > 0 and maxUnavailable = 0
    - title: Recreate terminates first
      from: podDeleted
      track: Recreate
      text: >-
        The old Pod needs {drain v1} to stop, and only then may the new one begin its {start v2} of
        starting. The red band is that gap.
      when: ready = 0 and strategy = Recreate and drain v1 <= grace v1 and readinessProbe != none
    - title: The same end
      from: rolloutComplete
      track: Recreate
      text: >-
        Both run v2 now. Compare the bars: on one side they overlap, and on the other they leave a
        hole.
      when:
        - strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate
        - replicas > 0 and ready v2 of RollingUpdate = replicas of RollingUpdate
        - maxSurge of RollingUpdate > 0
  predict:
    - ask: >-
        A Pod takes {drain} to stop and {start} to start. For how long will Recreate serve nothing?
      before: templateChanged
      answer: downtime of Recreate
      wrong: [0 s, drain, start]
      why:
        text: The two waits come one after the other, so they add up.
        when: downtime of Recreate = drain + start
      when: strategy of Recreate = Recreate and drain <= grace and replicas > 0
  remember:
    - text: >-
        RollingUpdate creates, then terminates. It was down for {downtime of RollingUpdate}, and ran
        two versions for {overlap of RollingUpdate}.
      when: maxSurge of RollingUpdate > 0
    - text: >-
        Recreate terminates, then creates. It was down for {downtime of Recreate}, and ran two
        versions for {overlap of Recreate}.
      when: strategy of Recreate = Recreate
    - "Choose by which your program cannot bear: a gap, or two versions at once."
