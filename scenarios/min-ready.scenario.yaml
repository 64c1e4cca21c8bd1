format: 1
title: Ready is not yet available
description: >-
  A Pod gets traffic once it is Ready, but the rollout moves on only once it is available: Ready
  for minReadySeconds.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      minReadySeconds: 0
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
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
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

# A manifest cannot say how long its program takes to start and to stop.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: minReadySeconds 0
  - name: minReadySeconds 15
    patch: {spec: {minReadySeconds: 15}}

lesson:
  question: What does minReadySeconds make a rollout wait for?
  chapters:
    - title: Two words for “up”
      view: pods
      text: >-
        The Service asks whether a Pod is Ready. The rollout asks whether it is available. On the
        right, {minReadySeconds of minReadySeconds 15} lie between the two.
      when: minReadySeconds of minReadySeconds 15 > 0 s
    - title: Ready, and on trial
      from: {event: podReady, of: v2}
      track: minReadySeconds 15
      text: >-
        The pale card with a solid foot already gets requests. But it does not count yet, so no old
        Pod may go.
      when: available v2 = 0 and maxUnavailable = 0
    - title: Now it counts
      from: {event: podAvailable, of: v2}
      track: minReadySeconds 15
      text: >-
        It has stayed Ready for {minReadySeconds}. Had it crashed meanwhile, the wait would have
        begun again, with the old Pods still there.
      when: minReadySeconds > 0 s and ready v1 > 0
  predict:
    - ask: >-
        A Pod starts in {start}, and minReadySeconds is {minReadySeconds}. How long will
        {replicas|Pod} take?
      before: templateChanged
      track: minReadySeconds 15
      answer: duration
      wrong:
        - duration of minReadySeconds 0
        - duration of minReadySeconds 0 + minReadySeconds
        - minReadySeconds * replicas
      why:
        text: The wait is paid in every round, on top of the start.
        when: strategy = RollingUpdate and readinessProbe != none and minReadySeconds > 0 s
  remember:
    - Ready decides who gets requests. Available decides when the rollout moves on.
    - text: >-
        minReadySeconds catches a release that dies soon after starting. Here it cost
        {duration of minReadySeconds 15 - duration of minReadySeconds 0} in all.
      when:
        - minReadySeconds of minReadySeconds 15 > minReadySeconds of minReadySeconds 0
        - duration of minReadySeconds 15 > duration of minReadySeconds 0
        - floor of minReadySeconds 15 = floor of minReadySeconds 0
        - ceiling of minReadySeconds 15 = ceiling of minReadySeconds 0
        - start of minReadySeconds 15 = start of minReadySeconds 0
        - readinessPeriod of minReadySeconds 15 = readinessPeriod of minReadySeconds 0
