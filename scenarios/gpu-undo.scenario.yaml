format: 1
title: A rollback on scarce GPUs
description: >-
  Half way through a release, you undo it. See how long the old version takes to come back, and what
  it depends on.

nodes:
  - name: gpu
    count: 5
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 1}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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
  llm:v1: {startSeconds: 60, drainSeconds: 50}
  llm:v2: {startSeconds: 60, drainSeconds: 50}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
  - {at: 200, run: "kubectl rollout undo deployment/llm"}

tracks:
  - name: Image kept

  # A clean-up job has removed v1 from the registry and from the nodes.
  - name: Image deleted
    script:
      - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
      - {at: 190, event: {imageDeleted: "llm:v1"}}
      - {at: 200, run: "kubectl rollout undo deployment/llm"}

lesson:
  question: How fast is a rollback when GPUs are scarce?
  chapters:
    - title: "{replicas|replica} hold {occupied|} of the {capacity}"
      tracks: [Image kept]
      text: >-
        One GPU is spare for rollouts. A Pod takes {start} to load its model, and {drain} to shut
        down.
      show: [deployment, replicaSets, scheduler, nodes, resources, service]
      highlight: []
      when: capacity = replicas + 1
    - title: Half way through, you find a problem in v2
      from: {event: podReady, of: v2, occurrence: 2, after: 10}
      text: >-
        It already serves in {ready v2|Pod}. Every GPU is in use, because an old Pod is still
        shutting down.
      highlight: [pods v2 ready, pods v1 terminating]
      when: ready v2 * 2 = replicas and free = 0 and terminating > 0
    - title: You undo, and the v1 Pod has to wait for a GPU
      from: {event: templateChanged, occurrence: 2, after: 10}
      text: A rollback gets no priority. Its Pod is Pending until the terminating Pod has gone.
      highlight: [image, scheduler, pods pending, pods terminating]
      when: pending v1 > 0 and terminating > 0
    - title: Undo also needs the old image
      from: {event: pullFailed, after: 5}
      tracks: [Image deleted]
      text: >-
        In this cluster, a clean-up job has deleted {image v1}. The undo was accepted, but its Pod
        can never start.
      highlight: [image, pods failing]
      when: cause = imagePull
    - title: With the image, going back takes {rollbackTime}
      from: {event: podGone, of: v2, occurrence: last}
      tracks: [Image kept]
      view: capacity
      show: [lanes]
      text: >-
        Each row is one GPU. Every v1 Pod waited for a shutdown, then loaded for {start v1}, while
        v2 kept serving.
      highlight: []
      when: capacity = ceiling and maxUnavailable = 0 and rollbackTime > start v1 and drain > 0 s
  predict:
    - ask: You undo now, and v1 loads in {start v1}. How long until v2 gets no more requests?
      before: {event: templateChanged, occurrence: 2}
      track: Image kept
      answer: rollbackTime
      wrong: [0 s, start v1, start v1 * 2]
      why:
        text: The v1 Pods come one at a time, and each first waits for a GPU.
        when: maxUnavailable = 0 and maxSurge = 1 and capacity = ceiling and free = 0
      when: ready v2 > 0
  remember:
    - A rollback needs GPUs and loading time, like any rollout.
    - A revision holds only the image's name, so **keep your old images**.
