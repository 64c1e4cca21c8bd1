format: 1
title: A release that crashes on start
description: >-
  v2 exits a second after every start. See what users are left with under three strategies.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports:
        - {port: 80, targetPort: 8080}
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

images:
  api:v1: {pullSeconds: 8, startSeconds: 10, drainSeconds: 4}
  api:v2: {pullSeconds: 8, startSeconds: 10, drainSeconds: 4, fault: crash}

# The load needs 16 slots. Four Pods have 20, and three have 15.
traffic: {requestsPerSecond: 32, requestSeconds: 0.5, podConcurrency: 5, queueTimeoutSeconds: 1}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 60, run: "kubectl rollout undo deployment/api"}
until: 90

tracks:
  - name: Surge 1, unavailable 0
  - name: The defaults
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}

lesson:
  question: Who keeps serving while the new version crashes?
  chapters:
    - title: The traffic needs all {replicas|Pod}
      tracks: ["Surge 1, unavailable 0"]
      text: The next release has a bug. It will exit just after every start.
      show: [deployment, bounds, replicaSets, nodes, service]
      highlight: []
      when: fault v2 = crash and podsForLoad = replicas
    - title: The new Pod crashes again and again
      from: {event: containerExited, of: v2, occurrence: 2, after: 2}
      text: >-
        Its node restarts the container, and waits longer each time. That wait is called
        `CrashLoopBackOff`.
      highlight: [image, pods v2]
      when: fault v2 = crash and ready v2 = 0
    - title: "With `maxUnavailable: 0`, users notice nothing"
      from: {event: containerExited, of: v2, occurrence: 2, after: 4}
      text: No v2 Pod is Ready, so no v1 Pod may go. All {ready v1} keep serving.
      highlight: [bounds, pods v1, service]
      when: maxUnavailable = 0 and ready v1 = replicas and harmedSoFar = 0
    - title: With the defaults, only {ready v1} of {replicas} are left
      from: {event: containerExited, of: v2, occurrence: 2, after: 7}
      tracks: [The defaults]
      text: >-
        `maxUnavailable: 25%` let the rollout stop {maxUnavailable|old Pod} at the very start.
        Nothing has taken its place.
      highlight: [bounds, pods v1, service]
      when: maxUnavailableWritten = 25% and maxUnavailable = 1 and ready v2 = 0 and ready v1 = floor
    - title: With Recreate, nothing is left
      from: {event: containerExited, of: v2, occurrence: last, after: 1}
      tracks: [Recreate]
      text: >-
        Every old Pod was stopped before v2 had run once. The Service is down until someone acts.
      highlight: [pods, service]
      when: strategy = Recreate and ready = 0 and fault v2 = crash
    - title: You undo, and v1 has to start again
      from: {event: command, occurrence: 2, after: 7}
      text: >-
        Kubernetes does not roll back by itself. After `kubectl rollout undo`, the new v1 Pods still
        need {start v1}.
      highlight: [image, replicaSet v1, pods, service]
      when: starting v1 > 0 and ready = 0
    - title: The same bug, and three different costs
      from: end
      tracks: []
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. There were {requestsHarmed of Surge 1, unavailable 0} with
        `maxUnavailable: 0`, {requestsHarmed of The defaults} with the defaults, and
        {requestsHarmed of Recreate} with Recreate.
      highlight: []
      when:
        - maxUnavailable = 0 and requestsHarmed of The defaults > requestsHarmed
        - requestsHarmed of Recreate > requestsHarmed of The defaults
        - strategy of Recreate = Recreate and maxUnavailableWritten of The defaults = 25%
  predict:
    - ask: >-
        The same release, with the default limits of 25%. How many of the {replicas|Pod} keep
        serving?
      before: {event: containerExited, of: v2, occurrence: 2, after: 7}
      track: The defaults
      answer: {text: "{fewestReady|Pod}"}
      wrong: ["{replicas|Pod}", None]
      why: The rollout does not wait for a new Pod before it uses `maxUnavailable`.
      when:
        - maxUnavailable > 0 and fewestReady > 0 and fewestReady < replicas
        - fault v2 = crash and readinessProbe != none and start v2 > 1 s
        - maxSurgeWritten = 25% and maxUnavailableWritten = 25%
  remember:
    - "`maxUnavailable` is how many Pods a crashing release can cost you."
    - With `Recreate`, a broken release is an outage until you undo it.
