format: 1
title: An autoscaler during a rollout
description: >-
  New Pods use a lot of CPU while they start. The autoscaler takes that for demand, and adds Pods
  that do the same.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: 4, memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 2, maxUnavailable: 0}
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
                requests: {cpu: 500m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: api
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
      minReplicas: 2
      maxReplicas: 12
      metrics:
        - type: Resource
          resource:
            name: cpu
            target: {type: Utilization, averageUtilization: 50}

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

images:
  api:v1: {startSeconds: 10, drainSeconds: 4, startCpu: 500m, startCpuSeconds: 60}
  api:v2: {startSeconds: 10, drainSeconds: 4, startCpu: 500m, startCpuSeconds: 60}

load:
  - {at: 0, cpu: 1} # the same throughout

script:
  - {at: 2, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Ready early

  - name: Ready after the spike
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                readinessProbe: {initialDelaySeconds: 60}

lesson:
  question: Why does a release add Pods when the load has not changed?
  chapters:
    - title: An autoscaler sets the number of replicas
      tracks: [Ready early]
      text: >-
        A **HorizontalPodAutoscaler** compares the Pods' CPU use with their requests. It is at
        {utilization}%, on target, so {replicas|replica} are right.
      show: [autoscaler, deployment, nodes, service]
      highlight: [autoscaler]
      when: utilization = cpuTarget
    - title: The v2 Pods are Ready, but still warming up
      from: {event: podReady, of: v2, after: 2}
      text: >-
        They pass their probe after {start v2}. But they use extra CPU for {startCpuTime v2}, to
        compile code and fill caches.
      highlight: [pods v2 ready]
      labels:
        - {on: pods v2 ready, text: High CPU}
      when: ready v2 > 0 and startCpuTime v2 > start v2
      notes: The load is the same throughout this lesson.
    - title: The autoscaler takes that CPU for demand
      from: autoscaled
      text: >-
        It measures {utilization}% against a target of {cpuTarget}%, and raises the replicas to
        {replicas}.
      highlight: [autoscaler, deployment]
      when: utilization > cpuTarget
      notes: >-
        It syncs every 15 s. Pods that have been Ready for less than that count as idle, which makes
        the first step smaller.
    - title: Each added Pod has a spike of its own
      from: {event: autoscaled, occurrence: 3, after: 5}
      text: So the autoscaler adds more, until there are {replicas}. The load has not changed.
      highlight: [autoscaler, pods]
      when: utilization > cpuTarget
    - title: The spike has passed, but the Pods stay
      from: {event: autoscaled, occurrence: 3, after: 90}
      text: >-
        CPU is down to {utilization}%, and {recommended|Pod} would do. By default the autoscaler
        waits five minutes before it scales down.
      highlight: [autoscaler, pods]
      when: utilization < cpuTarget and recommended < replicas
      notes: That wait is `behavior.scaleDown.stabilizationWindowSeconds`.
    - title: Keep a Pod unready until it is warm
      from: {event: autoscaled, track: Ready early, occurrence: 3, after: 90}
      tracks: [Ready early, Ready after the spike]
      track: Ready after the spike
      text: >-
        On the right, the readiness probe waits {readinessDelay v2}. The autoscaler does not measure
        a starting Pod, so it never saw the spike.
      highlight: [autoscaler]
      when: readinessDelay v2 >= startCpuTime v2 and replicas = peakReplicas and replicas < replicas of Ready early
      notes: >-
        A startupProbe that passes only when the program is warm does the same, without a fixed
        delay.
  predict:
    - ask: The load stays the same. What will the autoscaler do?
      before: autoscaled
      track: Ready early
      answer: Add Pods
      wrong: [Nothing, Wait until the rollout is over]
      why: It sees only CPU use, and does not know that there was a release.
      when: utilization > cpuTarget
  remember:
    - An autoscaler cannot tell start-up CPU from load.
    - Keep a Pod **unready** until its start-up work is done.
  knobs:
    - {name: startCpuSeconds, values: [20, 60]}
