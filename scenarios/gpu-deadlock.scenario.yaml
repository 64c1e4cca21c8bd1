format: 1
title: No spare GPU
description: >-
  Eight replicas use all eight GPUs, and there is a new version to release. Try a surge, then try
  stopping an old Pod first.

nodes:
  - name: gpu
    count: 4
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          terminationGracePeriodSeconds: 120
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

  - apiVersion: v1
    kind: Service
    metadata:
      name: llm
    spec:
      selector: {app: llm}
      ports: [{port: 80, targetPort: 8080}]

images:
  llm:v1: {startSeconds: 240, drainSeconds: 90}
  llm:v2: {startSeconds: 240, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}

tracks:
  - name: Surge first

  - name: Make room first
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 0, maxUnavailable: 1}

lesson:
  question: How do you roll out when every GPU is taken?
  chapters:
    - title: "{replicas|replica} hold all {capacity}"
      tracks: [Surge first]
      text: Each Pod serves a model, and has one whole GPU to itself. No other Pod can share it.
      show: [deployment, bounds, scheduler, nodes, resources, service]
      highlight: []
      when: replicas = capacity
    - title: The new Pods find no free GPU
      from: {event: podUnschedulable, after: 10}
      text: >-
        `maxSurge` allows {maxSurge|extra Pod}, but it does not add GPUs. The scheduler leaves them
        **Pending**.
      highlight: [image, scheduler, pods pending]
      when: maxUnavailable = 0 and free = 0 and pending > 1
    - title: Old and new Pods wait for each other
      from: {event: podUnschedulable, after: 40}
      text: >-
        A new Pod needs an old Pod's GPU. With `maxUnavailable: 0`, no old Pod goes until a new one
        is Ready.
      highlight: [bounds, pods]
      when: maxUnavailable = 0 and free = 0 and pending > 0
      notes: >-
        This is a deadlock. After ten minutes the Deployment reports it, and still nothing moves.
    - title: "With `maxUnavailable: {maxUnavailable}`, an old Pod goes first"
      from: {event: podDeleted, after: 60}
      tracks: [Make room first]
      text: >-
        It keeps its GPU for the {drain v1} that it needs to shut down. The new Pod waits for that
        GPU.
      highlight: [bounds, pods v1 terminating, pods pending]
      when: maxUnavailable = 1 and pending > 0 and terminating > 0 and drain v1 <= grace v1
    - title: The new Pod takes that GPU, and loads its model
      from: {event: podBound, of: v2, after: 120}
      text: >-
        Loading takes another {start v2}. All this time, only {ready} of the {replicas|Pod} serve.
      highlight: [pods v2, service]
      when: starting v2 = 1 and ready < replicas and replicas = capacity
    - title: The rollout finishes, after {duration}
      from: rolloutComplete
      view: capacity
      show: [lanes]
      text: >-
        Each row is one GPU. With none to spare, shutdown and loading cannot overlap, so every round
        pays for both.
      highlight: []
      when: replicas = capacity and drain > 0 s and start > 0 s
  predict:
    - ask: When will the Pending Pods get a GPU?
      before: {event: podUnschedulable, after: 40}
      track: Surge first
      answer: Never
      wrong: [When an old Pod has shut down, After the progress deadline]
      why: Nothing tells an old Pod to stop.
      when: maxUnavailable = 0 and free = 0 and outcome = stalled
    - ask: A Pod shuts down in {drain}, and the next loads in {start}. How long for all {replicas}?
      before: rolloutComplete
      track: Make room first
      answer: duration
      wrong: [start * replicas, drain * replicas, drain + start]
      why:
        text: Each of the {replicas|round} takes {drain + start}.
        when: duration = drain * replicas + start * replicas
      when: maxSurge = 0 and drain <= grace and readinessProbe != none
  remember:
    - "With no spare GPU and `maxUnavailable: 0`, a rollout cannot begin."
    - "`maxUnavailable: 1` gets it through, with one Pod fewer serving."
