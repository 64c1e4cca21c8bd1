format: 1
title: No room to surge
description: >-
  A good release of three replicas, in three clusters. In each, something else stands in the way
  of the first new Pod.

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
  question: Why can a good release fail to start?
  chapters:
    - title: This rollout must begin with one extra Pod
      tracks: [CPU]
      text: >-
        The default `maxUnavailable` is {maxUnavailableWritten} of {replicas}, rounded down to
        {maxUnavailable}. So no old Pod may go until a new one is Ready.
      show: [deployment, bounds, replicaSets, nodes, resources, service]
      highlight: [bounds]
      when: maxUnavailable = 0 and maxUnavailableWritten = 25% and replicas > 0
    - title: In this cluster, no node has enough CPU
      from: podUnschedulable
      phase: filter
      text: >-
        The new Pod requests {podRequest cpu}, and stays Pending. It waits for room that only an old
        Pod can free.
      show: [deployment, bounds, replicaSets, scheduler, nodes, resources, service]
      when: maxUnavailable = 0
    - title: In the second, a rule keeps the Pods apart
      from: podUnschedulable
      tracks: [Anti-affinity]
      phase: filter
      text: >-
        There is CPU to spare. But **anti-affinity** allows one of these Pods on each node, and old
        Pods count too.
    - title: In the third, the Pod is never created
      from: podRefused
      tracks: [Quota]
      text: >-
        A **quota** limits the namespace to {pods|Pod}. Nothing is Pending, and the error is on the
        ReplicaSet.
      when: pending = 0
    - title: All three rollouts stall, and v1 keeps serving
      from: {event: deadlineExceeded, track: Quota}
      tracks: []
      text: >-
        After {deadline} each Deployment reports it. Make room, or set `maxUnavailable` to 1 so that
        an old Pod goes first.
      show: [deployment, scheduler, nodes, service]
      highlight: []
      when:
        - ready v2 of CPU = 0 and ready v2 of Anti-affinity = 0 and ready v2 of Quota = 0
        - ready v1 > 0 and maxUnavailable = 0
      notes: Letting an old Pod go first costs one serving Pod for the length of the rollout.
  predict:
    - ask: A third cluster has room, but a quota of 3 Pods. What will kubectl get pods show?
      before: podRefused
      track: Quota
      answer: Only the old Pods
      wrong: [A Pending Pod, A failed Pod]
      why: The API server refuses the Pod, so it never exists.
      when: pods = 3 and pending = 0
  remember:
    - An extra Pod needs room, a node that its rules allow, and quota.
    - Pending? Describe the Pod. No new Pod? Describe the ReplicaSet.
