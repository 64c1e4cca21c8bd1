format: 1
title: The rollback waits for GPUs too
description: >-
  Undo is one more rollout: its Pods queue for GPUs and load the model like any others. And it only
  restores a template, so if the old image has been deleted there is nothing to go back to.


nodes:
  - name: gpu
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 5}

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

images:
  llm:v1: {startSeconds: 60, drainSeconds: 50}
  llm:v2: {startSeconds: 60, drainSeconds: 50}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
  - {at: 200, run: "kubectl rollout undo deployment/llm"}

tracks:
  - name: Image kept

  # A clean-up job has removed v1 from the registry and from the node.
  - name: Image deleted
    script:
      - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
      - {at: 190, event: {imageDeleted: "llm:v1"}}
      - {at: 200, run: "kubectl rollout undo deployment/llm"}

lesson:
  question: How fast is a rollback when GPUs are scarce?
  chapters:
    - title: Little room to work in
      view: capacity
      text: >-
        {replicas|replica} on {capacity}. After the surge, each new Pod has to wait for a GPU that a
        terminating Pod gives up.
      when: capacity = ceiling and replicas > maxSurge and drain > 0 s and grace > 0 s
    - title: Undo joins the queue
      from: {event: templateChanged, occurrence: 2}
      track: Image kept
      text: >-
        You change your mind with {ready v2|v2 Pod} serving. The v1 Pods that replace them get no
        priority, and {free} are free.
      when: ready v2 > 0 and free = 0
    - title: The old image is gone
      from: pullFailed
      track: Image deleted
      view: pods
      text: >-
        A clean-up job has deleted {image v1}. The revision still names it, so undo was accepted,
        and its Pod cannot start.
      when: version = v1
    - title: Back at last, on one side
      from: rolloutComplete
      track: Image kept
      view: capacity
      text: >-
        Each new v1 Pod had to get a GPU, and then load for {start}. That took {rollbackTime} from
        the undo.
      when: version = v1 and ready v1 of Image deleted < replicas and readinessProbe != none
  predict:
    - ask: You undo now, and v1 loads in {start v1}. How long until v2 gets no more requests?
      before: {event: templateChanged, occurrence: 2}
      track: Image kept
      answer: rollbackTime
      wrong: [0 s, start v1, start v1 * 2]
      why:
        text: >-
          Each v2 Pod goes only when a v1 Pod has loaded, and each of those first waits for a
          terminating Pod's GPU.
        when:
          - maxUnavailable = 0 and capacity = ceiling and free = 0 and drain > 0 s and grace > 0 s
          - readinessProbe != none
      when: ready v2 > 0
  remember:
    - text: >-
        A rollback needs GPUs and loading time like any rollout. This one took
        {rollbackTime of Image kept}.
      when: rollbackTime of Image kept > 0 s
    - >-
      A revision holds the image's name, not the image. Keep old images for as long as you might go
      back.
