format: 1
title: When a Pod turns Ready
description: >-
  failureThreshold counts the failures that take a Ready Pod out of service. It plays no part in
  becoming Ready: by default, the first success is enough.

nodes:
  - name: node-1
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
    - title: Three readiness probes
      view: pods
      text: >-
        In each track the kubelet asks a new Pod, every {readinessPeriod}, whether it can serve. The
        probes differ in their thresholds.
      when:
        - readinessFailureThreshold of failureThreshold 9 != readinessFailureThreshold of The defaults
        - readinessPeriod of failureThreshold 9 = readinessPeriod of The defaults
        - readinessPeriod of successThreshold 3 = readinessPeriod and replicas > 0
    - title: The first probe fails
      from: replicaSetCreated
      text: >-
        The program needs {start} to start, so the first probe fails in every track. Watch which Pod
        turns Ready first.
      when:
        - start > readinessDelay and start > readinessDelay of failureThreshold 9
        - start > readinessDelay of successThreshold 3 and replicas > 0
    - title: The first success
      from: {event: podReady, of: v2}
      track: The defaults
      text: >-
        You may hear that readiness takes failureThreshold times the period. One success is enough.
        With a start of {start}, it took {duration} here, and {duration of failureThreshold 9} with
        a far higher threshold.
      when:
        - ready v2 of failureThreshold 9 > 0
        - readinessFailureThreshold of failureThreshold 9 >= readinessFailureThreshold of The defaults * 2
    - title: The threshold that does count
      from: {event: podReady, of: v2}
      track: successThreshold 3
      text: >-
        successThreshold asks for several successes in a row. That made this rollout last
        {duration}.
      when: readinessSuccessThreshold > 1
  predict:
    - ask: Will a higher failureThreshold make the new Pod turn Ready later?
      before: {event: podReady, of: v2}
      answer: duration of failureThreshold 9 > duration of The defaults
      why: >-
        A Pod begins as not Ready, and a failure only leaves it so. failureThreshold counts the
        failures that take a Ready Pod out of service.
      when:
        - readinessFailureThreshold of failureThreshold 9 > readinessFailureThreshold of The defaults
        - duration of failureThreshold 9 = duration of The defaults
  remember:
    - By default, one passed probe makes a Pod Ready.
    - failureThreshold times the period is about how long a broken Pod goes on getting requests.
