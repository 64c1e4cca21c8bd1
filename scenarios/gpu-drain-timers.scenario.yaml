format: 1
title: Three timers on a terminating Pod
description: >-
  Answers stream for two minutes, and a rollout stops the Pods that send them. Follow one shutdown
  with a short grace period, and with a long one.

nodes:
  - name: gpu
    count: 5
    allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 2}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: llm
    spec:
      selector: {app: llm}
      ports:
        - {port: 80, targetPort: 8000}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 8
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 25%
          maxUnavailable: 0
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          terminationGracePeriodSeconds: 30
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8000}
                periodSeconds: 1
              lifecycle:
                preStop:
                  sleep: {seconds: 5}

images:
  llm:v1: {startSeconds: 240, drainSeconds: 130}
  llm:v2: {startSeconds: 240, drainSeconds: 130}

traffic:
  requestsPerSecond: 1
  requestSeconds: 120
  tokens: 2400
  firstTokenSeconds: 1
  podConcurrency: 16
  endpointLagSeconds: 5
  retries: 1

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
until: 1560

tracks:
  - name: Grace 30 s
  - name: Grace 150 s
    patch:
      spec:
        template:
          spec:
            terminationGracePeriodSeconds: 150

lesson:
  question: How long must the grace period be?
  chapters:
    - title: Each answer streams for {requestTime}
      tracks: [Grace 30 s]
      text: >-
        A Pod that is told to stop still has answers to finish. Three timers decide whether it can.
      show: [deployment, nodes, service]
      highlight: []
      when: requestRate > 0
    - title: First, `preStop` waits {preStop v1}
      from: {event: podDeleted, after: 2}
      text: >-
        The Service needs {endpointLag} to stop sending requests to a deleted Pod. This hook delays
        the shutdown until then.
      highlight: [pods v1 terminating, service]
      labels:
        - {on: pods v1 terminating, text: preStop, note: "{preStop v1}"}
      when: preStop v1 >= endpointLag and preStop v1 > 2 s and grace v1 > preStop v1
    - title: Second, the program needs {drain v1} to finish
      from: {event: sigterm, after: 10}
      text: >-
        It gets **SIGTERM**, the signal to stop. It takes no new requests, and completes the answers
        that it has begun.
      highlight: [pods v1 terminating]
      labels:
        - {on: pods v1 terminating, text: Finishing answers, note: "needs {drain v1}"}
      when: terminating > 0 and requestRate > 0
    - title: Third, the grace period ends after {grace v1}
      from: {event: podDeleted, after: 29}
      text: >-
        The container is about to be killed, with its answers unfinished. Their clients must start
        again, on Pods that are already busy.
      highlight: [pods v1 terminating]
      labels:
        - on: pods v1 terminating
          text: Killed at {grace v1}
          note: needs {preStop v1 + drain v1}
      when:
        - grace v1 = 30 s and grace v1 < preStop v1 + drain v1
        - grace v1 < requestTime and requestRate > 0
      notes: >-
        The field is terminationGracePeriodSeconds. In the window, click a terminating Pod to see
        all three timers.
    - title: With {grace v1}, the Pod has time to finish
      from: {event: podDeleted, after: 120}
      tracks: [Grace 150 s]
      view: cluster
      show: [deployment, scheduler, nodes, resources, service]
      text: >-
        It will exit by itself after {preStop v1 + drain v1}. Until then it holds its GPU, so the
        next new Pods wait.
      highlight: [pods v1 terminating, pods pending]
      when: grace v1 >= preStop v1 + drain v1 and terminating > 0 and pending > 0
    - title: A long grace period costs time, not answers
      from: end
      tracks: []
      view: traffic
      show: [requests]
      text: >-
        The short one cut off {retries of Grace 30 s|answer}, which had to be retried. The long one
        cut none, and took {duration of Grace 150 s - duration of Grace 30 s} longer.
      highlight: []
      when:
        - duration of Grace 150 s > duration of Grace 30 s and requestsHarmed of Grace 30 s = 0
        - retries of Grace 30 s > 0 and retries of Grace 150 s = 0
  predict:
    - ask: >-
        The **grace period** limits the whole shutdown. What is the shortest that lets this Pod
        finish?
      before: {event: podDeleted, after: 29}
      track: Grace 30 s
      answer: preStop v1 + drain v1
      wrong: [drain v1, grace, requestTime]
      why: It starts when the Pod is deleted, so `preStop` uses part of it.
  remember:
    - "`preStop` must last until new requests stop."
    - The grace period must cover `preStop` **plus** the shutdown.
