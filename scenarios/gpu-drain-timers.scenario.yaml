format: 1
title: Three timers on a terminating Pod
description: >-
  Answers stream for two minutes. The gateway needs 5 s to stop sending, the program needs 130 s to
  finish, and the grace period has to outlast both. Click a terminating Pod to see all three on one
  ruler.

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
    - title: Answers that stream
      view: traffic
      text: >-
        An answer streams for {requestTime}. The grace period is {grace} on the left, and
        {grace of Grace 150 s} on the right.
      when: requestRate > 0
    - title: Three timers
      from: sigterm
      track: Grace 30 s
      text: >-
        preStop took {preStop v1}. The program now wants {drain v1} to finish. The grace period has
        been running since the deletion. Click a terminating Pod to see all three.
      when: drain v1 > 0 s and grace v1 > preStop v1
    - title: The short one cuts streams
      from: podGone
      track: Grace 30 s
      text: >-
        SIGKILL ends the streams half way. Their retries start from the first token, on Pods that
        are busy already.
      when:
        - grace v1 < preStop v1 + drain v1 and requestRate > 0
        - grace v1 < endpointLag + requestTime
    - title: The long one lets them end
      from: podGone
      track: Grace 150 s
      text: This Pod left by itself, after {preStop v1 + drain v1}. It held its GPU all that time.
      when:
        - grace v1 >= preStop v1 + drain v1 and requestRate > 0
        - preStop v1 + drain v1 >= endpointLag + requestTime
  predict:
    - ask: >-
        preStop sleeps for {preStop}, and the program needs {drain} to shut down. What is the
        shortest grace period that lets it finish?
      before: templateChanged
      answer: preStop v1 + drain v1
      wrong: [drain v1, grace, preStop v1]
      why: The grace period starts at the deletion, so preStop uses up part of it.
  remember:
    - >-
      Let preStop cover the endpoint lag, the shutdown cover the longest answer, and the grace
      period cover both.
    - text: >-
        The short grace period cost {retries of Grace 30 s|retry|retries}. The long one cost
        {retries of Grace 150 s}, and {duration of Grace 150 s - duration of Grace 30 s} more for
        the rollout.
      when:
        - duration of Grace 150 s > duration of Grace 30 s
        - retries of Grace 30 s > retries of Grace 150 s
