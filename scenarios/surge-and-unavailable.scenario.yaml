format: 1
title: maxSurge and maxUnavailable
description: >-
  Two settings limit how many Pods a rollout may add, and how many it may take away. See the same
  release under four choices.

nodes:
  - name: node
    count: 3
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
  question: What do maxSurge and maxUnavailable change?
  chapters:
    - title: A rollout stays between two limits
      tracks: [Surge 1]
      text: >-
        `maxSurge` is how many Pods it may add to the {replicas|replica}. `maxUnavailable` is how
        many of those may be out of service.
      show: [deployment, bounds, replicaSets, nodes, service]
      highlight: [bounds]
      when: strategy = RollingUpdate
    - title: "With `maxSurge: {maxSurge}`, a new Pod comes first"
      from: {event: podBound, of: v2, after: 1}
      text: >-
        `maxUnavailable` is 0, so all {ready v1|old Pod} keep serving. The cluster needs room for
        the extra Pod.
      highlight: [bounds, replicaSet v2, pods v2]
      when: maxUnavailable = 0 and pods v2 = 1 and ready v1 > 1
    - title: "With `maxSurge: {maxSurgeWritten}`, all new Pods start together"
      from: {event: podBound, of: v2, after: 1}
      tracks: [Surge 100%]
      text: >-
        This is the fastest choice, and every old Pod still serves. But the cluster needs room for
        {pods|Pod}.
      highlight: [bounds, replicaSet v2, pods v2]
      when: pods v2 = replicas and ready v1 = replicas
    - title: "With `maxUnavailable: {maxUnavailable}`, an old Pod goes first"
      from: {event: podDeleted, after: 2}
      tracks: [Unavailable 1]
      text: >-
        `maxSurge` is 0, so a new Pod is created only when an old one stops. Only {ready|Pod
        serves|Pods serve} while it starts.
      highlight: [bounds, pods v1 terminating, pods v2, service]
      when: maxSurge = 0 and maxUnavailable = 1 and ready v2 = 0
      notes: >-
        A terminating Pod does not count against either limit, so its replacement is created at
        once.
    - title: By default, an old Pod stops before a new one is Ready
      from: {event: podDeleted, after: 3}
      tracks: [Defaults]
      text: >-
        Both limits are 25%, and the rollout uses both at once.
        {ready v1|old Pod serves|old Pods serve}, while {starting v2|new Pod starts|new Pods start}.
      highlight: [bounds, pods v1 terminating, pods v2, service]
      when:
        - ready v2 = 0 and ready v1 < replicas
        - maxSurgeWritten = 25% and maxUnavailableWritten = 25%
    - title: Wider limits mean fewer rounds
      from: end
      tracks: [Surge 1, Defaults]
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. One at a time takes {duration}, and
        {maxSurge of Defaults + maxUnavailable of Defaults} at a time takes {duration of Defaults}.
      highlight: []
      when: maxSurge = 1 and maxUnavailable = 0 and duration of Defaults < duration
  predict:
    - ask: By default, both limits are 25%. How many of the {replicas|Pod} keep serving?
      before: {event: podDeleted, after: 3}
      track: Defaults
      answer: {text: "{fewestReady|Pod}"}
      wrong: ["{replicas|Pod}", "{fewestReady - 1|Pod}"]
      why: 25% of {replicas} is {maxUnavailable|Pod}, and the rollout stops that many at once.
      when:
        - maxSurgeWritten = 25% and maxUnavailableWritten = 25%
        - maxUnavailable * 4 = replicas and fewestReady = floor and replicas > 0
  remember:
    - "`maxSurge` starts new Pods early, and needs spare room."
    - "`maxUnavailable` stops old Pods early, and leaves fewer serving."
    - "To keep every Pod serving, set `maxUnavailable: 0`."
