format: 1
title: How percentages round
description: >-
  The default bounds are both 25% of the replicas. A Pod cannot be split, so maxSurge rounds up
  and maxUnavailable rounds down.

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
    - title: The same percentages, four sizes
      view: pods
      text: >-
        Every track has maxSurge {maxSurgeWritten} and maxUnavailable {maxUnavailableWritten}, and
        its own number of replicas.
      when:
        - maxSurgeWritten = 25% and maxUnavailableWritten = 25%
        - maxSurgeWritten of 4 replicas = 25% and maxUnavailableWritten of 4 replicas = 25%
        - maxSurgeWritten of 6 replicas = 25% and maxUnavailableWritten of 6 replicas = 25%
        - maxSurgeWritten of 10 replicas = 25% and maxUnavailableWritten of 10 replicas = 25%
    - title: A small Deployment
      from: replicaSetCreated
      track: 1 replica
      text: >-
        For {replicas|replica}, the surge comes to {maxSurge} and maxUnavailable to
        {maxUnavailable}. Each rounds the way that keeps more Pods serving.
      when: replicas < 4 and replicas > 0 and maxSurgeWritten = 25% and maxUnavailableWritten = 25%
    - title: Surge rounds up
      from: replicaSetCreated
      track: 6 replicas
      text: >-
        You may hear that 25% surge on 6 replicas gives 7 Pods. But {replicas / 4} rounds up to
        {maxSurge}, which allows at most {ceiling|Pod}.
      when: replicas = 6 and maxSurgeWritten = 25%
    - title: Unavailable rounds down
      from: podDeleted
      track: 10 replicas
      text: >-
        With {replicas|replica}, the surge rounds up to {maxSurge}, and maxUnavailable down to
        {maxUnavailable}. At least {floor} must stay available.
      when: maxSurgeWritten = 25% and maxUnavailableWritten = 25% and maxSurge > maxUnavailable
  predict:
    - ask: >-
        With {replicas|replica} and maxUnavailable {maxUnavailableWritten}, how few will be Ready at
        the worst moment?
      before: templateChanged
      track: 10 replicas
      answer: fewestReady
      wrong: [floor - 1, replicas]
      why:
        text: maxUnavailable rounds down, to {maxUnavailable}, so {floor} must stay available.
        when: maxUnavailableWritten = 25% and fewestReady = floor
  remember:
    - maxSurge rounds up, and maxUnavailable rounds down. Both are shares of the replicas.
    - >-
      With the defaults and fewer than four replicas, maxUnavailable is 0: the rollout cannot move
      without room for an extra Pod.
