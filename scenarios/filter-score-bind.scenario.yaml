format: 1
title: Filter, score, bind
description: >-
  Three nodes already run other Pods. A Deployment grows by one Pod at a time, and the scheduler
  places each: it rules nodes out, scores the rest and binds the Pod to the best, until none has room.


nodes:
  - name: node
    count: 3
    allocatable: {cpu: "2", memory: 4Gi}

objects:
  # Three tenants that were here first.
  - apiVersion: v1
    kind: Pod
    metadata: {name: batch}
    spec:
      nodeName: node-1
      containers:
        - name: main
          image: other:v1
          resources:
            requests: {cpu: 1800m, memory: 1Gi}
  - apiVersion: v1
    kind: Pod
    metadata: {name: cache}
    spec:
      nodeName: node-2
      containers:
        - name: main
          image: other:v1
          resources:
            requests: {cpu: "1", memory: 1Gi}
  - apiVersion: v1
    kind: Pod
    metadata: {name: logs}
    spec:
      nodeName: node-3
      containers:
        - name: main
          image: other:v1
          resources:
            requests: {cpu: 200m, memory: 512Mi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 0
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
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  other:v1: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 10, run: kubectl scale deployment/api --replicas=1}
  - {at: 20, run: kubectl scale deployment/api --replicas=2}
  - {at: 30, run: kubectl scale deployment/api --replicas=3}
  - {at: 40, run: kubectl scale deployment/api --replicas=4}
  - {at: 50, run: kubectl scale deployment/api --replicas=5}
  - {at: 60, run: kubectl scale deployment/api --replicas=6}

until: 60

lesson:
  question: How does the scheduler choose a node?
  chapters:
    - title: What each node has left
      view: scheduler
      text: >-
        Each gauge shows what the node's Pods have requested, not what they use. Each of our Pods
        will ask for {podRequest cpu}.
    - title: Filter, score, bind
      from: podBound
      text: >-
        Step through the three parts. Filters ask whether a node can take the Pod at all; scores
        rank those that can.
    - title: Spread against room
      from: {event: podBound, occurrence: 2}
      text: >-
        Pods of one ReplicaSet score higher apart. That counts for more than free room, so {node}
        beats {runnerUp}.
      when: decidingPlugin = PodTopologySpread
    - title: One node is left
      from: {event: podBound, occurrence: 5}
      text: Only {node} still passes the filters. With nothing to compare, nothing is scored.
      when: feasibleNodes = 1
    - title: No node fits
      from: podUnschedulable
      text: >-
        The cluster has {free cpu} free, but a Pod cannot be split over nodes. It stays Pending
        until something changes.
      when: free cpu >= podRequest cpu
  predict:
    - ask: Which node will get the next Pod?
      before: podBound
      answer: node
      why: "{node} scores {score}, and {runnerUp} {runnerUpScore}."
    - ask: And the one after it?
      before: {event: podBound, occurrence: 2}
      answer: node
      why: "{node} scores {score} against {runnerUpScore}. Its widest lead is in {decidingPlugin}."
  remember:
    - The scheduler filters, scores and binds, one Pod at a time. It never moves a Pod afterwards.
    - It adds up requests, not real use. An idle node can be full.
