format: 1
title: New Pods that preempt the old
description: >-
  A release raises the Pods' priority on a full cluster. The scheduler deletes old Pods to make
  room, whatever maxUnavailable says.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: 2, memory: 8Gi}

objects:
  - apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: high
    value: 1000 # a Pod without a class has 0

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 3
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
                requests: {cpu: 1500m} # so a node takes one Pod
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
  api:v1: {startSeconds: 20, drainSeconds: 10}
  api:v2: {startSeconds: 20, drainSeconds: 10}

script:
  - at: 5
    run: >-
      kubectl patch deployment/api -p
      '{"spec":{"template":{"spec":{"priorityClassName":"high","containers":[{"name":"api","image":"api:v2"}]}}}}'

tracks:
  - name: One at a time

  - name: All at once
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 100%}

  # Any priority is safe here: the surge Pod and a terminating Pod each have a node.
  - name: Spare nodes
    nodes:
      - name: node
        count: 5
        allocatable: {cpu: 2, memory: 8Gi}

lesson:
  question: Can a release take down Pods that maxUnavailable protects?
  chapters:
    - title: This rollout should keep {floor|Pod} available
      tracks: [One at a time]
      text: >-
        `maxUnavailable` is {maxUnavailable}, so a new Pod must be Ready before an old one goes. But
        every node is full.
      show: [deployment, bounds, replicaSets, nodes, resources, service]
      highlight: [bounds]
      when: maxUnavailable = 0 and ready = replicas and ready = nodes
    - title: You release v2 with a higher priority
      from: {event: podCreated, of: v2}
      text: >-
        The new template names a **PriorityClass**. The v1 Pods keep the priority that they were
        created with.
      show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
      highlight: [image, replicaSet v2, pods v2]
      notes: At the same priority, this Pod would stay Pending and the rollout would stall.
    - title: No node has room, so the new Pod preempts
      from: podNominated
      view: scheduler
      text: >-
        To **preempt** is to delete Pods of lower priority. Each node is checked for them, and one is
        nominated for the new Pod.
    - title: A v1 Pod is deleted before any v2 Pod is Ready
      from: podPreempted
      view: cluster
      show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
      text: >-
        Only {ready|Pod serves|Pods serve} now. `maxUnavailable` limits the Deployment controller,
        and the scheduler never reads it.
      highlight: [bounds, scheduler, pods v1 terminating]
      when: ready v2 = 0 and ready < floor and ready > 0
      notes: A disruption budget would not stop it either. It only steers the choice of victims.
    - title: The v2 Pod gets the node once its victim has exited
      from: {event: podBound, of: v2}
      text: >-
        The v1 ReplicaSet has made a replacement. It stays Pending, since the room was kept for the
        higher priority.
      highlight: [pods v2, pods v1 pending]
      when: pending v1 = 1 and starting v2 = 1 and terminating = 0 and maxUnavailable = 0
    - title: With a larger surge, every old Pod goes at once
      from: {event: podBound, of: v2, after: 4}
      tracks: [All at once]
      text: >-
        Each of the {pods v2} new Pods has preempted an old one. Nothing serves until they have
        started.
      highlight: [service, pods v2]
      when: ready = 0 and starting v2 = replicas and pending v1 > 0 and replicas > 1
    - title: With room for the surge, nothing is preempted
      from: {event: podBound, of: v2, after: 17}
      tracks: [Spare nodes]
      text: >-
        Only a Pod that fits no node preempts. Here the new Pod starts beside the old ones, which
        keep serving.
      highlight: [pods v2, service]
      when: ready v1 = replicas and replicas > 0 and pending = 0
      notes: Terminating Pods hold their room too, so one spare node would not be enough.
  predict:
    - ask: No node has room for the new Pod. What happens?
      before: podNominated
      answer: An old Pod is deleted for it
      wrong: [It waits until there is room, The release is undone]
      why: A Pod that fits no node may preempt any Pod of lower priority, even its own older version.
  remember:
    - A Pod that fits no node **preempts** Pods of lower priority, old replicas too.
    - Preemption ignores `maxUnavailable`. Raise a priority only with room for the surge.
