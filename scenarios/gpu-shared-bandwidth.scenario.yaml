format: 1
title: Surge and model downloads
description: >-
  Every new Pod downloads a 180 GB model before it can load it. Compare a surge of one Pod with a
  surge of four.

linkGigabytesPerSecond: 1

nodes:
  - name: gpu
    count: 4
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 4}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      progressDeadlineSeconds: 1200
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
  llm:v1: {modelGigabytes: 180, startSeconds: 60, drainSeconds: 90}
  llm:v2: {modelGigabytes: 180, startSeconds: 60, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}

tracks:
  - name: Surge 1

  - name: Surge 4
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 4}

lesson:
  question: Does four times the surge finish four times sooner?
  chapters:
    - title: There are GPUs to spare for a large surge
      tracks: [Surge 4]
      text: >-
        {replicas|replica} use {occupied|} of {capacity}. Each new Pod downloads its model, then
        loads it for {start}.
      show: [deployment, bounds, nodes, resources, service]
      highlight: []
      when: capacity >= ceiling and maxSurge > 1
    - title: All downloads share one network link
      from: {event: podBound, of: v2, after: 60}
      tracks: []
      track: Surge 4
      text: >-
        On the left, one Pod has the link to itself. On the right, {starting v2|Pod} each get a
        share of it.
      show: [deployment, nodes, service]
      highlight: [pods v2]
      when: starting v2 of Surge 1 = 1 and starting v2 > 1
    - title: The single Pod is Ready first
      from: {event: podReady, of: v2, after: 10}
      track: Surge 1
      text: >-
        On the right, all {starting v2 of Surge 4} are still downloading. Each holds a GPU that does
        no work.
      highlight: [pods v2]
      when:
        - ready v2 of Surge 4 = 0 and maxSurge = 1 and maxUnavailable = 0 and readinessProbe != none
        - starting v2 of Surge 4 > 1 and time < 180 s * starting v2 of Surge 4
    - title: The larger surge has fewer, longer rounds
      from: rolloutComplete
      track: Surge 4
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. The right side is done, and the left has already replaced
        {ready v2 of Surge 1} of {replicas}.
      highlight: []
      when:
        - ready v2 of Surge 1 < replicas and ready v2 of Surge 1 * 2 >= replicas
        - readinessProbe != none
    - title: It saves only {duration of Surge 1 - duration of Surge 4} of {duration of Surge 1}
      from: end
      view: capacity
      show: [held]
      text: >-
        The same bytes had to cross the same link. And it held {peakOccupied of Surge 4} at its
        peak, instead of {peakOccupied of Surge 1|}.
      highlight: []
      when:
        - duration of Surge 4 < duration of Surge 1
        - duration of Surge 4 * 2 > duration of Surge 1
        - peakOccupied of Surge 4 > peakOccupied of Surge 1
  predict:
    - ask: One Pod at a time takes {duration of Surge 1}. How long will {maxSurge} at a time take?
      before: templateChanged
      track: Surge 4
      answer: duration
      wrong: [duration of Surge 1 / maxSurge, duration of Surge 1 / 2]
      why:
        text: More Pods start at once, but the downloads do not get faster.
        when: duration * 2 > duration of Surge 1
      when: maxSurge of Surge 1 = 1 and maxSurge > 2 and readinessProbe != none
  remember:
    - A larger surge does not speed up what the Pods **share**.
    - Keep a copy of the model close to the nodes.
