format: 1
title: Filter, score, bind
description: >-
  Three nodes already run other Pods. A Deployment grows by one Pod at a time, and the scheduler
  has to find a node for each.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "2", memory: 4Gi}

objects:
  # Three Pods that were here first.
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

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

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
    - title: Other Pods already take part of each node
      text: >-
        Each bar shows the CPU that the node's Pods have **requested**, not what they really use.
        1000m is one core.
      show: [nodes, resources]
      highlight: []
      notes: A node whose Pods are idle is still full if they have requested all of it.
    - title: A new Pod waits for a node
      from: podCreated
      text: >-
        It requests {podRequest cpu}. It is **Pending** while the scheduler takes three steps:
        filter, score and bind.
      show: [deployment, replicaSets, scheduler, nodes, resources]
      highlight: [replicaSet, scheduler, pods pending]
    - title: "Filter: {feasibleNodes} of the {nodes|node} can take it"
      from: podBound
      phase: filter
      text: First the scheduler rules out every node that has too little room left.
      when: feasibleNodes < nodes
      notes: Other filters check memory, taints, node selectors, affinity and volumes.
    - title: "Score: {node} is the best of them"
      from: podBound
      phase: score
      text: "It has more room left, so it beats {runnerUp} by {score} to {runnerUpScore}."
      when: decidingPlugin = NodeResourcesFit
    - title: "Bind: the Pod goes to {node}"
      from: podBound
      phase: bind
      text: >-
        The scheduler only writes the node's name on the Pod. The **kubelet**, an agent on that
        node, starts it.
    - title: Spreading Pods out counts for more than room
      from: {event: podBound, occurrence: 2}
      phase: score
      view: scheduler
      text: >-
        A score is the sum of several parts. {runnerUp} already runs one of these Pods, so {node}
        wins on **spread**.
      when: decidingPlugin = PodTopologySpread
      notes: Each part comes from a scheduler plugin. This one is {decidingPlugin}.
    - title: With {pods|Pod} placed, the nodes are nearly full
      from: {event: podBound, occurrence: 5, after: 5}
      view: cluster
      show: [deployment, replicaSets, scheduler, nodes, resources]
      text: Each went through the same three steps. In all, the nodes have {free cpu} left.
      highlight: []
      when: free cpu <= podRequest cpu
    - title: No node fits, so the Pod stays Pending
      from: podUnschedulable
      phase: filter
      text: A Pod needs all its CPU on one node. It waits until a Pod leaves or a node is added.
      when: free cpu >= podRequest cpu
      notes: "`kubectl describe pod` shows a FailedScheduling event with each node's reason."
  predict:
    - ask: node-3 still has the most room. Which node gets the second Pod?
      before: {event: podBound, occurrence: 2}
      phase: score
      answer: node
      why: Free room is only one part of the score.
      when: decidingPlugin = PodTopologySpread and runnerUp = node-3
    - ask: In all, {free cpu} is left, and the next Pod requests that much. Will it fit?
      before: podUnschedulable
      phase: filter
      answer: No
      why: The free CPU is split over several nodes.
      when: free cpu = podRequest cpu
  remember:
    - The scheduler **filters** nodes, **scores** the rest, and **binds** the Pod.
    - It counts what Pods request, not what they use.
    - A Pod that fits on no single node stays Pending.
