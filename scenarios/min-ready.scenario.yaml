format: 1
title: Ready and available
description: >-
  minReadySeconds makes a rollout wait before it trusts a new Pod. See what waits, what does not,
  and what it costs.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      minReadySeconds: 0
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
  - name: minReadySeconds 0
  - name: minReadySeconds 15
    patch: {spec: {minReadySeconds: 15}}

lesson:
  question: What does minReadySeconds make a rollout wait for?
  chapters:
    - title: A rollout waits for Pods to be available
      text: >-
        A Pod is **available** once it has been Ready for `minReadySeconds`. That is
        {minReadySeconds} on the left, and {minReadySeconds of minReadySeconds 15} on the right.
      show: [deployment, replicaSets, nodes, service]
      highlight: [deployment]
      when: minReadySeconds of minReadySeconds 15 > minReadySeconds
    - title: By default, a Ready Pod counts at once
      from: {event: podDeleted, after: 1}
      tracks: [minReadySeconds 0]
      text: >-
        The first v2 Pod has just become Ready. An old Pod is already shutting down, and the next
        round has begun.
      show: [deployment, bounds, replicaSets, nodes, service]
      highlight: [bounds, pods v2, pods v1 terminating]
      when: minReadySeconds = 0 s and ready v2 = 1 and terminating = 1 and pods v2 > 1
    - title: With a wait, the Pod serves but does not count yet
      from: {event: podReady, of: v2, after: 7}
      tracks: [minReadySeconds 15]
      text: >-
        It is Ready, so the Service sends it requests. It is not available, so no old Pod may go.
      highlight: [bounds, pods v2, service]
      when: available v2 = 0 and ready v2 > 0 and maxUnavailable = 0
    - title: After {minReadySeconds} it is available, and an old Pod goes
      from: {event: podDeleted, after: 1}
      text: >-
        Had it crashed in that time, the wait would have begun again. All the old Pods would still
        be serving.
      highlight: [bounds, pods v2 ready, pods v1 terminating]
      when: minReadySeconds > 0 s and available v2 = 1 and maxUnavailable = 0
    - title: Every round pays for the wait
      from: end
      tracks: []
      track: minReadySeconds 15
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. The rollout takes {duration} instead of
        {duration of minReadySeconds 0}.
      highlight: []
      when:
        - minReadySeconds > minReadySeconds of minReadySeconds 0
        - duration > duration of minReadySeconds 0 and replicas > maxSurge
  predict:
    - ask: >-
        With `minReadySeconds` at {minReadySeconds}, does a Ready Pod get requests during the wait?
      before: {event: podReady, of: v2, after: 7}
      track: minReadySeconds 15
      answer: Yes
      why: A Service looks only at readiness. It is the rollout that waits.
      when: minReadySeconds > 0 s
    - ask: Without the wait, this rollout takes {duration of minReadySeconds 0}. How long with it?
      before: rolloutComplete
      track: minReadySeconds 15
      answer: duration
      wrong: [duration of minReadySeconds 0 + minReadySeconds, duration of minReadySeconds 0]
      why:
        text: Each of the {replicas|round} waits {minReadySeconds}.
        when: strategy = RollingUpdate and maxSurge = 1 and maxUnavailable = 0
      when: minReadySeconds > 0 s and minReadySeconds of minReadySeconds 0 = 0 s
  remember:
    - "**Ready** decides who gets requests."
    - "**Available** decides when the rollout moves on."
    - "`minReadySeconds` catches a release that fails soon after it starts."
