format: 1
title: RollingUpdate against Recreate
description: >-
  The same release, played under both strategies. One replaces the Pods one by one and keeps
  serving. The other stops them all, then starts again.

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
  - name: RollingUpdate
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null} # null removes a field

lesson:
  question: What do you pay for a release with no downtime?
  chapters:
    - title: The same release, twice
      view: pods
      text: >-
        Each side has {replicas|Pod}. Keep an eye on the count of serving Pods at the top of each.
      when: replicas of Recreate = replicas and fault v2 of Recreate = fault v2
    - title: Recreate stops everything
      from: podDeleted
      track: Recreate
      text: >-
        All the old Pods go together, and all the new ones will start together. No spare room is
        needed.
      when: strategy = Recreate
    - title: RollingUpdate goes in rounds
      from: podDeleted
      track: RollingUpdate
      text: >-
        Each round is the same: a new Pod turns Ready, an old one may go, and that makes room for
        the next. A round takes {start + minReadySeconds}.
      when:
        - maxUnavailable = 0 and replicas > maxSurge and readinessPeriod = 1 s
        - startupProbe = none and fault v2 = none
    - title: The bill
      from: rolloutComplete
      track: RollingUpdate
      text: >-
        Read the figures under each side. RollingUpdate took {duration} and up to {peakPods|Pod};
        Recreate took {duration of Recreate} and {peakPods of Recreate}.
      when: strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate
  predict:
    - ask: Which strategy will finish first?
      before: templateChanged
      answer: fastest
      why:
        text: >-
          Recreate starts all its Pods at once, and takes {duration of Recreate}. RollingUpdate
          starts a few at a time, and takes {duration of RollingUpdate}.
        when: maxSurge + maxUnavailable < replicas
      when: strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate
  remember:
    - text: >-
        RollingUpdate pays for no downtime with time, spare room, and {overlap of RollingUpdate} of
        two versions side by side.
      when:
        - downtime of RollingUpdate = 0 and maxSurge of RollingUpdate > 0
        - duration of RollingUpdate > duration of Recreate
    - text: >-
        Recreate needs no spare room and never mixes versions, but it was down for
        {downtime of Recreate}.
      when: strategy of Recreate = Recreate and downtime of Recreate > 0 s
