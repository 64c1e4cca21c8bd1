format: 1
title: What a disruption budget stops
description: >-
  A PodDisruptionBudget asks for all four Pods. One cluster gets a new release, and in the other a
  node is drained.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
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

  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: api
    spec:
      minAvailable: 4
      selector:
        matchLabels: {app: api}

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Rollout

  - name: Drain
    script:
      - {at: 5, run: "kubectl drain node-1"}
      - {at: 60, run: "kubectl get pdb"}

lesson:
  question: What does a PodDisruptionBudget protect?
  chapters:
    - title: A budget says that all {replicas|Pod} must stay Ready
      text: >-
        Both clusters have this **PodDisruptionBudget**. On the left you will release a new version,
        and on the right empty a node.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      labels:
        - {on: pods of Rollout, text: PodDisruptionBudget, note: "minAvailable: 4"}
        - {on: pods of Drain, text: PodDisruptionBudget, note: "minAvailable: 4"}
      when: replicas = 4
    - title: A drain must move the Pods off node-1
      from: command
      track: Drain
      text: "`kubectl drain` closes the node to new Pods. Then it asks to **evict** each Pod there."
      highlight: [node node-1 of Drain]
    - title: The budget refuses every eviction
      from: evictionRefused
      track: Drain
      text: One Pod fewer would break the budget. The drain keeps asking, and no Pod moves.
      when: replicas <= 4
    - title: A rollout never asks the budget
      from: {event: podDeleted, after: 2}
      track: Rollout
      text: >-
        It **deletes** Pods, and a delete is not an eviction. `maxUnavailable` allows it, so only
        {ready} of {replicas} are Ready.
      highlight: [pods v1 terminating of Rollout, service of Rollout]
      when: strategy = RollingUpdate and ready < replicas
    - title: The rollout is done, and the drain still waits
      from: {event: command, occurrence: 2}
      track: Drain
      text: >-
        The release took {duration of Rollout}. The drain will wait until someone adds a replica or
        lowers the budget.
      highlight: [pods of Rollout, node node-1 of Drain]
      when: >-
        terminating = 0 and replicas <= 4 and replicas >= nodes and ready v2 of Rollout = replicas
  predict:
    - ask: The rollout also has to stop Pods. Will the budget block it?
      before: templateChanged
      track: Rollout
      answer: No
      why: A budget applies only to evictions.
      when: replicas <= 4 and replicas > 0
  remember:
    - A disruption budget limits evictions, not rollouts.
    - A budget with no Pod to spare blocks drains and node upgrades.
