format: 1
title: RollingUpdate against Recreate
description: >-
  The same release, played side by side under the two strategies that a Deployment has.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 4, memory: 16Gi}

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

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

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
  question: Should Pods be replaced one by one, or all at once?
  chapters:
    - title: Two clusters are about to get the same release
      text: >-
        Each runs {replicas|Pod} of v1. Only the `strategy` differs: **RollingUpdate** replaces Pods
        in turn, and **Recreate** all at once.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when:
        - strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate
        - replicas of Recreate = replicas and fault v2 of Recreate = fault v2
      notes: >-
        A Pod takes {start} to start and {drain} to shut down. Ask the class to watch the two
        Services.
    - title: RollingUpdate adds a new Pod first
      from: {event: podBound, of: v2}
      track: RollingUpdate
      text: >-
        `maxSurge: {maxSurge}` allows {maxSurge|extra Pod}. All the old Pods keep serving while it
        starts.
      highlight: [image of RollingUpdate, replicaSet v2 of RollingUpdate, pods v2 of RollingUpdate]
      when: maxSurge = 1 and maxUnavailable = 0 and serving = replicas
    - title: Recreate stops every old Pod first
      from: {event: podDeleted, occurrence: last}
      track: Recreate
      text: >-
        A terminating Pod gets no new requests. The Service has nowhere to send them, so it is down.
      highlight:
        - deployment of Recreate
        - replicaSet v1 of Recreate
        - pods of Recreate
        - service of Recreate
      when: strategy = Recreate and ready = 0
    - title: Recreate starts v2 only when v1 is gone
      from: {event: podBound, of: v2, occurrence: last, after: 1}
      track: Recreate
      text: The two versions never run together. But the new Pods need {start} to become Ready.
      highlight: [replicaSet v2 of Recreate, pods of Recreate, service of Recreate]
      when: strategy = Recreate and ready = 0 and fault v2 = none and readinessPeriod = 1 s
    - title: A new Pod is Ready, so one old Pod can go
      from: podDeleted
      track: RollingUpdate
      text: >-
        With `maxUnavailable: 0`, RollingUpdate keeps {ready|Pod} **available** to serve. Recreate
        still has none.
      when:
        - maxUnavailable = 0 and ready v2 = 1 and terminating = 1
        - serving = ready and ready of Recreate = 0
    - title: Recreate finishes first, after {downtime} of downtime
      from: rolloutComplete
      track: Recreate
      text: >-
        RollingUpdate has replaced only {ready v2 of RollingUpdate|Pod} so far. Its users get
        answers from both v1 and v2.
      highlight: []
      when:
        - strategy = Recreate and downtime > 0 s
        - ready v1 of RollingUpdate > 0 and ready v2 of RollingUpdate > 0
    - title: RollingUpdate takes {duration}, and is never down
      from: end
      track: RollingUpdate
      view: pods
      show: [lives]
      text: >-
        Each bar is the life of one Pod. On the left old and new Pods overlap, and on the right they
        leave a gap.
      highlight: []
      when: >-
        strategy = RollingUpdate and downtime = 0 and overlap > 0 s and downtime of Recreate > 0 s
        and outcome of Recreate = complete
      notes: >-
        RollingUpdate peaked at {peakPods|Pod}, since terminating Pods do not count against
        `maxSurge`. Versions overlap until the last old Pod exits, after the rollout is complete.
        Ask who would choose Recreate. It suits a program whose versions cannot share a database or
        a disk.
  predict:
    - ask: Which strategy will finish first?
      before: {event: rolloutComplete, track: Recreate}
      answer: fastest
      why:
        text: Recreate starts all its new Pods together.
        when: duration of Recreate < duration of RollingUpdate
      when: strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate
  remember:
    - text: "**RollingUpdate** keeps serving, but needs room and mixes versions."
      when: downtime of RollingUpdate = 0 and maxSurge of RollingUpdate > 0
    - text: "**Recreate** has downtime. Use it if two versions must never run together."
      when: strategy of Recreate = Recreate and downtime of Recreate > 0 s
