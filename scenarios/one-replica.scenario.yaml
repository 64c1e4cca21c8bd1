format: 1
title: One replica, two orders
description: >-
  To replace one Pod, you must start a new one and stop the old one. The two strategies do that in
  opposite orders.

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
  - name: RollingUpdate
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null} # null removes a field

lesson:
  question: Start the new Pod first, or stop the old one first?
  chapters:
    - title: Each side has {replicas|Pod} to replace
      text: Both will start a new Pod and stop the old one. The `strategy` decides the order.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when: >-
        strategy of RollingUpdate = RollingUpdate and strategy of Recreate = Recreate and replicas =
        1
    - title: RollingUpdate starts the new Pod first
      from: {event: podBound, of: v2}
      track: RollingUpdate
      text: The old Pod keeps serving while v2 starts.
      highlight: [deployment of RollingUpdate, pods of RollingUpdate, service of RollingUpdate]
      when: ready v1 > 0 and maxSurge > 0 and maxUnavailable = 0
    - title: Recreate stops the old Pod first
      from: podDeleted
      track: Recreate
      text: >-
        The Service is down from now on. v1 takes {drain v1} to stop, and then v2 takes {start v2}
        to start.
      highlight: [deployment of Recreate, pods of Recreate, service of Recreate]
      when: ready = 0 and strategy = Recreate and drain v1 <= grace v1 and readinessProbe != none
    - title: Recreate starts v2 only when v1 is gone
      from: {event: podBound, of: v2, after: 2}
      track: Recreate
      text: The two waits add up, so its Service will be down for {downtime}.
      highlight: [pods of Recreate, service of Recreate]
      when: strategy = Recreate and downtime = drain + start
    - title: RollingUpdate stops v1 once v2 is Ready
      from: {event: podDeleted, after: 1}
      track: RollingUpdate
      text: Its Service always has a Pod. Under Recreate, the new Pod is still starting.
      highlight: [pods, service]
      when: >-
        ready v2 > 0 and maxUnavailable = 0 and starting of Recreate > 0 and ready of Recreate = 0
    - title: One side has an overlap, and the other a gap
      from: end
      view: pods
      show: [lives]
      text: >-
        RollingUpdate ran both versions for {overlap of RollingUpdate}. Recreate served nothing for
        {downtime of Recreate}.
      highlight: []
      when: >-
        overlap of RollingUpdate > 0 s and downtime of Recreate > 0 s and overlap of Recreate = 0 s
  predict:
    - ask: For how long will Recreate be down?
      before: {event: podGone, track: Recreate}
      answer: downtime of Recreate
      wrong: [drain, start]
      why:
        text: The two waits come one after the other, so they add up.
        when: downtime of Recreate = drain + start
      when: strategy of Recreate = Recreate and drain <= grace and replicas > 0
  remember:
    - text: "**RollingUpdate** starts, then stops. Two versions run together."
      when: maxSurge of RollingUpdate > 0
    - text: "**Recreate** stops, then starts. Nothing serves in between."
      when: strategy of Recreate = Recreate
