format: 1
title: When a Pod turns Ready
description: >-
  A readiness probe has a failureThreshold and a successThreshold. See which of them decides when a
  new Pod gets requests.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 2, memory: 4Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: web
              image: web:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 10
                failureThreshold: 3

  - apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector: {app: web}
      ports: [{port: 80, targetPort: 8080}]

images:
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/web web=web:v2"}

tracks:
  - name: The defaults
  - name: failureThreshold 9
    patch:
      spec:
        template:
          spec:
            containers:
              - name: web
                readinessProbe: {failureThreshold: 9}
  - name: successThreshold 3
    patch:
      spec:
        template:
          spec:
            containers:
              - name: web
                readinessProbe: {successThreshold: 3}

lesson:
  question: How many probes must pass before a Pod is Ready?
  chapters:
    - title: A readiness probe asks whether a Pod can serve
      tracks: [The defaults]
      text: >-
        The **kubelet**, the agent on each node, asks every {readinessPeriod}. The Service sends
        requests only to Pods that are Ready.
      show: [deployment, nodes, service]
      highlight: [pods, service]
      when: readinessProbe != none and ready > 0
    - title: A new Pod begins as not Ready
      from: {event: containerStarted, of: v2, after: 5}
      tracks: [The defaults, failureThreshold 9]
      text: >-
        Its program needs {start v2}, so the first probe fails. `failureThreshold` is
        {readinessFailureThreshold} on the left, and
        {readinessFailureThreshold of failureThreshold 9} on the right.
      highlight: [pods v2]
      when: start > readinessDelay and ready v2 = 0 and ready v2 of failureThreshold 9 = 0
    - title: One success makes a Pod Ready
      from: {event: podReady, of: v2, after: 1}
      text: >-
        Both Pods passed their probe at the same moment. `failureThreshold` only counts the failures
        that take a Ready Pod out of service.
      highlight: [pods v2, service]
      when:
        - readinessSuccessThreshold = 1 and ready v2 of failureThreshold 9 > 0
        - duration = duration of failureThreshold 9
    - title: "`successThreshold` is what makes a Pod wait"
      from: {event: podReady, of: v2, after: 12}
      tracks: [The defaults, successThreshold 3]
      text: >-
        The program on the right is up too. But its probe must pass
        {readinessSuccessThreshold of successThreshold 3|time} in a row, so it gets no requests yet.
      highlight: [pods of successThreshold 3, service of successThreshold 3]
      when:
        - readinessSuccessThreshold of successThreshold 3 > 1 and ready v2 of successThreshold 3 = 0
        - start of successThreshold 3 = start and fault v2 of successThreshold 3 = none
    - title: Each extra success costs one more period
      from: end
      tracks: []
      track: successThreshold 3
      view: pods
      show: [lives]
      text: >-
        With a probe every {readinessPeriod}, {readinessSuccessThreshold} successes made this
        rollout take {duration}. The other two took {duration of The defaults}.
      highlight: []
      when:
        - duration > duration of The defaults
        - duration of The defaults = duration of failureThreshold 9
  predict:
    - ask: Which new Pod will be Ready first?
      before: {event: podReady, of: v2}
      answer: Both at the same time
      wrong: [The left one, The right one]
      why: "`failureThreshold` plays no part in becoming Ready."
      when:
        - readinessFailureThreshold of failureThreshold 9 > readinessFailureThreshold
        - duration of failureThreshold 9 = duration of The defaults
  remember:
    - By default, **one** passed probe makes a Pod Ready.
    - "`failureThreshold` sets how long a broken Pod stays Ready."
