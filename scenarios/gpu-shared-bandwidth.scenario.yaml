format: 1
title: One link for every download
description: >-
  Alone, a Pod fetches its 180 GB model in 180 s and loads it in 60 s more. Four Pods at once each
  get a quarter of the link, so four times the surge is far from four times as fast.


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
    - title: GPUs to spare, and one link
      view: capacity
      text: >-
        There is room for either surge. But every new Pod fetches its model over the same link, and
        then loads it for {start}.
      when: capacity >= ceiling of Surge 4
    - title: One download, or several
      from: {event: podBound, of: v2}
      track: Surge 4
      view: pods
      text: >-
        On the right, {maxSurge|Pod} share the link that {maxSurge of Surge 1} has to itself on the
        left.
      when:
        - maxSurge of Surge 1 = 1 and maxSurge > 1 and replicas >= maxSurge and capacity >= ceiling
        - maxUnavailable = 0 and maxUnavailable of Surge 1 = 0
    - title: The lone Pod is first
      from: {event: podReady, of: v2}
      track: Surge 1
      text: >-
        It is Ready at {time}. On the right, all are still fetching, each on a GPU that does
        nothing.
      when:
        - ready v2 of Surge 4 = 0 and maxSurge = 1 and maxUnavailable = 0 and readinessProbe != none
        - starting v2 of Surge 4 > 1 and time < 180 s * starting v2 of Surge 4
    - title: A small win
      from: rolloutComplete
      track: Surge 4
      view: capacity
      text: The same bytes had to cross the same link. Only the loading ran side by side.
      when:
        - ready v2 of Surge 1 < replicas and ready v2 of Surge 1 * 2 >= replicas
        - readinessProbe != none
  predict:
    - ask: Will a surge of {maxSurge} be at least twice as fast as a surge of {maxSurge of Surge 1}?
      before: templateChanged
      track: Surge 4
      answer: duration * 2 <= duration of Surge 1
      why:
        text: >-
          It takes {duration} against {duration of Surge 1}. A surge starts more Pods at once, but
          does not widen the link that they share.
        when:
          - duration * 2 > duration of Surge 1 and maxSurge > maxSurge of Surge 1
          - readinessProbe != none
  remember:
    - text: >-
        A larger surge saved {duration of Surge 1 - duration of Surge 4} of {duration of Surge 1},
        and held {peakOccupied of Surge 4} at the peak instead of {peakOccupied of Surge 1|}.
      when: duration of Surge 4 < duration of Surge 1 and maxSurge of Surge 4 > maxSurge of Surge 1
    - Find the shared bottleneck first. A copy of the model near the nodes helps more than a surge.
