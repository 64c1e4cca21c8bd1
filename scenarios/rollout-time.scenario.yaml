format: 1
title: How long a rollout takes
description: >-
  A rollout takes the time of one Pod, times the replicas, divided by how many start at once.
  Here each new Pod has to pull its image, then start.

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
    - title: The time of one Pod
      view: pods
      text: >-
        A new Pod pulls its image for {pull v2}, then starts for {start v2}. There are {replicas} to
        replace.
    - title: How many at once
      from: replicaSetCreated
      track: Surge 25%
      text: >-
        On the left, {maxSurge of Surge 1|Pod starts|Pods start} at a time. On the right,
        {maxSurgeWritten} of {replicas}, rounded up, is {maxSurge}, which allows at most
        {ceiling|Pod}.
      when:
        - maxSurgeWritten = 25% and maxUnavailable of Surge 1 = 0
        - maxSurge of Surge 1 <= replicas of Surge 1 and nodes > replicas
    - title: One round
      from: podDeleted
      track: Surge 1
      text: >-
        The next Pod is created the moment an old one is told to stop. Stopping adds no time, as
        long as there is a free node.
      when: strategy = RollingUpdate and replicas > maxSurge
    - title: Count the stairs
      from: rolloutComplete
      track: Surge 25%
      text: >-
        Each stair in the bars is one round of {pull + start + minReadySeconds}. This side is done
        after {duration}.
      when:
        - readinessPeriod = 1 s and startupProbe = none and maxUnavailable = 0
        - nodes >= ceiling + maxSurge and drain <= pull + start and replicas > 0
  predict:
    - ask: >-
        {replicas|Pod}, {maxSurge} at a time, {pull v2 + start v2} each. How long will the left side
        take?
      before: templateChanged
      track: Surge 1
      answer: duration
      wrong: [start v2 * replicas, duration + drain * replicas, pull v2 + start v2]
      why:
        text: >-
          Multiply the time of one Pod by the number of rounds. The pull counts, and the old Pod's
          shutdown does not.
        when: nodes >= ceiling + maxSurge and drain <= pull v2 + start v2
      when:
        - readinessPeriod = 1 s and startupProbe = none and maxUnavailable = 0
        - maxSurge <= replicas and minReadySeconds = 0 s
    - ask: And the right side, with maxSurge {maxSurgeWritten}?
      before: replicaSetCreated
      track: Surge 25%
      answer: duration
      wrong: [duration of Surge 1, duration of Surge 1 * 2 / 3, pull + start]
      why:
        text: The surge, rounded up, is {maxSurge}, so that many start in each round.
        when: maxSurgeWritten = 25% and maxUnavailable = 0 and nodes >= ceiling
  remember:
    - Time is about the time of one Pod, times the replicas, divided by how many start at once.
    - >-
      Here it took {duration of Surge 1} with a surge of {maxSurge of Surge 1}, and
      {duration of Surge 25%} with {maxSurge of Surge 25%}.
    - >-
      A Pod's time runs from its creation until it is available: waiting, pulling, starting and
      minReadySeconds.
