format: 1
title: How long a rollout takes
description: >-
  Six Pods are replaced, and each new one has to pull its image and start. Work out how long that
  takes, then check.

# Each node holds one Pod, so every new Pod lands on a node that lacks the new image.
nodes:
  - name: node
    count: 10
    allocatable: {cpu: 2, memory: 8Gi, pods: 1}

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

# A node pays for a pull once, the first time that it runs an image.
images:
  api:v1: {pullSeconds: 8, startSeconds: 17, drainSeconds: 4}
  api:v2: {pullSeconds: 8, startSeconds: 17, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Surge 1
  - name: Surge 25%
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}

lesson:
  question: How long will this rollout take?
  chapters:
    - title: "{replicas|Pod} will be replaced, one at a time"
      tracks: [Surge 1]
      text: "`maxSurge: 1` allows one extra Pod. No old Pod may go until a new one is Ready."
      show: [deployment, bounds, nodes, service]
      highlight: []
      when: maxSurge = 1 and maxUnavailable = 0 and replicas > 1
    - title: A new Pod needs {pull v2 + start v2} to become Ready
      from: {event: containerStarted, of: v2, after: 15}
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. The node **pulls** (downloads) the image in {pull v2}, then the program
        starts in {start v2}.
      highlight: [pods v2]
      labels:
        - {on: pods v2, text: "Pull, then start", note: "{pull v2} + {start v2}"}
      when:
        - readinessPeriod = 1 s and startupProbe = none and fault v2 = none
        - readinessProbe != none
    - title: The next round begins as soon as it is Ready
      from: {event: podDeleted, after: 3}
      text: An old Pod is told to stop, and the next new Pod is created in the same moment.
      highlight: [pods v1 terminating, pods v2]
      labels:
        - {on: pods v1 terminating, text: Shutting down, note: "for {drain v1}"}
      when:
        - strategy = RollingUpdate and maxUnavailable = 0 and minReadySeconds = 0 s
        - pods v2 > ready v2
    - title: "{replicas|round} of {pull + start} take {duration}"
      from: {event: rolloutComplete, after: 2}
      text: >-
        Each step in the bars is one round. Shutting down adds no time, because it overlaps the next
        round.
      highlight: []
      when: duration = pull * replicas + start * replicas and maxSurge = 1 and replicas > 1
      notes: >-
        That holds while there is a free node. In a full cluster, the new Pod waits for the old
        one's room.
    - title: With {maxSurge|Pod} in each round, it takes {duration}
      from: end
      tracks: [Surge 25%]
      text: >-
        25% of {replicas} rounds up to {maxSurge}. Each round is as long as before, but there are
        fewer of them.
      highlight: []
      when:
        - maxSurgeWritten = 25% and maxUnavailable = 0 and duration < duration of Surge 1
        - start = start of Surge 1 and readinessPeriod = readinessPeriod of Surge 1
  predict:
    - ask: >-
        A Pod needs {pull v2 + start v2} to get Ready and {drain v1} to stop. How long for all
        {replicas}?
      before: rolloutComplete
      track: Surge 1
      answer: duration
      wrong: [start v2 * replicas, duration + drain * replicas, pull v2 + start v2]
      why:
        text: The pull counts in every round, and the shutdown does not.
        when: duration = pull * replicas + start * replicas
      when:
        - readinessPeriod = 1 s and startupProbe = none and maxUnavailable = 0
        - maxSurge = 1 and minReadySeconds = 0 s
    - ask: "How long would it take with `maxSurge: {maxSurgeWritten}`?"
      before: end
      track: Surge 25%
      answer: duration
      wrong: [duration of Surge 1, duration of Surge 1 * 3 / 4, pull + start]
      why:
        text: The surge rounds up, so {maxSurge|Pod starts|Pods start} in each round.
        when: maxSurgeWritten = 25% and maxUnavailable = 0 and nodes >= ceiling
  remember:
    - A rollout takes one Pod's start-up time for each round.
    - To speed it up, start Pods faster or start more at once.
