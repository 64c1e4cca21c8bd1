format: 1
title: No room to surge
description: >-
  With three replicas the default bounds come to one extra Pod and none unavailable, so the rollout
  cannot begin without a fourth Pod. Three different things refuse it one.


nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 3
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
                requests: {cpu: 1500m, memory: 1Gi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  # Smaller nodes, which take one Pod each.
  - name: CPU
    nodes:
      - name: node
        count: 3
        allocatable: {cpu: "2", memory: 8Gi}

  # No two Pods of the app may share a node, whatever their version.
  - name: Anti-affinity
    patch:
      spec:
        template:
          spec:
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  - topologyKey: kubernetes.io/hostname
                    labelSelector:
                      matchLabels: {app: api}

  # The API server refuses the Pod, so the scheduler never sees it.
  - name: Quota
    objects:
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team}
        spec:
          hard: {pods: "3"}

lesson:
  question: Why does a healthy release never start?
  chapters:
    - title: Everything hangs on one extra Pod
      view: pods
      text: >-
        With {replicas|replica}, maxUnavailable rounds down to {maxUnavailable}. No old Pod may go
        until an extra one is available.
      when: maxUnavailable = 0 and maxUnavailableWritten = 25% and replicas > 0
    - title: No CPU
      from: podUnschedulable
      track: CPU
      view: scheduler
      text: >-
        The Pod exists, and is Pending. No node has {podRequest cpu} left. Add a node, or ask for
        less.
    - title: No node without a twin
      from: podUnschedulable
      track: Anti-affinity
      view: scheduler
      text: >-
        There is room, but the rule forbids two of these Pods on one node, and it counts the old
        ones. Add a node, or make the rule a preference.
    - title: No Pod at all
      from: podRefused
      track: Quota
      view: pods
      text: >-
        The quota refuses the Pod before it exists, so kubectl get pods shows nothing wrong. The
        error is on the ReplicaSet.
    - title: The deadline only reports it
      from: deadlineExceeded
      view: pods
      text: >-
        After {deadline}, {ready v1|old Pod still serves|old Pods still serve}, and the release has
        not begun.
      when: ready v1 > 0 and pods v2 = pending v2
  predict:
    - ask: The quota is used up. How many Pods will be Pending in that track?
      before: podRefused
      track: Quota
      answer: pending
      wrong: [maxSurge, replicas]
      why:
        text: >-
          A Pending Pod has been created and waits for a node. A quota stops the creation itself.
        when: pending = 0
      when: pods >= 3
  remember:
    - >-
      With maxUnavailable 0, a rollout needs room for one more Pod: on a node, under the placement
      rules, and in the quota.
    - If a Pod is Pending, describe the Pod. If there is no new Pod, describe the ReplicaSet.
    - text: maxUnavailable 1 gets all three moving, at the price of a serving Pod.
      when:
        - replicas of Quota = 3 and nodes of CPU = replicas of CPU
        - nodes of Anti-affinity = replicas of Anti-affinity and maxUnavailable of CPU = 0
