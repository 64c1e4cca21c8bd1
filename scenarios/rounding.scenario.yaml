format: 1
title: How percentages round
description: >-
  By default, maxSurge and maxUnavailable are both 25% of the replicas. See what that means when it
  is not a whole number of Pods.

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
  - name: 1 replica
  - name: 4 replicas
    patch: {spec: {replicas: 4}}
  - name: 6 replicas
    patch: {spec: {replicas: 6}}
  - name: 10 replicas
    patch: {spec: {replicas: 10}}

lesson:
  question: How many Pods is 25%?
  chapters:
    - title: Both limits are 25% by default
      tracks: [4 replicas]
      text: >-
        With {replicas|replica}, that is exactly {maxSurge|Pod}. A rollout may go up to
        {ceiling|Pod}, and down to {floor} available.
      show: [deployment, bounds, nodes, service]
      highlight: [bounds, pods]
      when: maxSurgeWritten = 25% and maxUnavailableWritten = 25% and maxSurge * 4 = replicas
    - title: "`maxSurge` rounds up"
      from: {event: podBound, of: v2, after: 5}
      tracks: [6 replicas]
      text: >-
        25% of {replicas|replica} is {replicas / 4}, which becomes {maxSurge}. So the rollout may
        run {ceiling|Pod}.
      highlight: [bounds, pods]
      when: maxSurgeWritten = 25% and maxSurge * 4 > replicas
    - title: "`maxUnavailable` rounds down"
      from: {event: podBound, of: v2, after: 6}
      tracks: [10 replicas]
      text: >-
        25% of {replicas|replica} is {replicas / 4}, which becomes {maxUnavailable}. So {floor|Pod}
        must stay available.
      highlight: [bounds, pods ready, service]
      when: maxUnavailableWritten = 25% and maxUnavailable * 4 < replicas
      notes: Each limit rounds the way that keeps more Pods serving.
    - title: With one replica, no Pod may be unavailable
      from: {event: podBound, of: v2, after: 7}
      tracks: [1 replica]
      text: >-
        `maxUnavailable` rounds down to 0, and `maxSurge` rounds up to 1. The old Pod serves while
        the new one starts.
      highlight: [bounds, pods, service]
      when:
        - replicas = 1 and maxUnavailableWritten = 25% and maxSurgeWritten = 25%
        - ready v1 = 1 and starting v2 = 1
    - title: So a small Deployment needs room for an extra Pod
      from: {event: podDeleted, after: 1}
      text: >-
        The old Pod goes only now that the new one is Ready. In a full cluster, this rollout could
        not have begun.
      highlight: [pods, service]
      when: replicas = 1 and maxUnavailable = 0 and ready v2 = 1
      notes: The same holds for two and for three replicas.
  predict:
    - ask: "With {replicas|replica} and `maxSurge: 25%`, how many Pods may a rollout run?"
      before: templateChanged
      track: 6 replicas
      answer: {text: "{ceiling|Pod}"}
      wrong: ["{ceiling - 1|Pod}", "{ceiling - 2|Pod}"]
      why: A Pod cannot be split, so the surge is rounded up.
      when: maxSurgeWritten = 25% and maxSurge * 4 > replicas
    - ask: "With {replicas|replica} and `maxUnavailable: 25%`, how many Pods must stay available?"
      before: {event: podBound, of: v2, after: 6}
      track: 10 replicas
      answer: {text: "{floor|Pod}"}
      wrong: ["{floor - 1|Pod}", "{floor + 1|Pod}"]
      why: This limit rounds the other way.
      when: maxUnavailableWritten = 25% and maxUnavailable * 4 < replicas
  remember:
    - "`maxSurge` rounds **up**, and `maxUnavailable` rounds **down**."
    - Below four replicas, the defaults need room for an extra Pod.
