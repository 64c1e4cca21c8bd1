format: 1
title: No room to surge
description: >-
  With three replicas the default bounds come to one extra Pod and none unavailable, so the rollout
  cannot begin without a fourth Pod. Three different things refuse it one.

lesson:
  question: Why does a healthy release never start?
  chapters:
    - title: Three Pods on three nodes
      view: pods
    - title: The fourth Pod has nowhere to go
      from: {event: command}
    - title: The deadline only reports it
      from: {event: deadlineExceeded}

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
