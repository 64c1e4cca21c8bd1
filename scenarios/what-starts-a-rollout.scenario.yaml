format: 1
title: What starts a rollout
description: >-
  Three commands, and one rollout. Only a change to the Pod template makes a new ReplicaSet, and
  the pod-template-hash label tells its Pods from the old ones.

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

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}

script:
  # The replica count is outside the template, so the same ReplicaSet grows.
  - {at: 5, run: "kubectl scale deployment/api --replicas=5"}
  # A variable is inside it, so every Pod is replaced, though the image stays the same.
  - {at: 25, run: "kubectl set env deployment/api LOG_LEVEL=debug"}
  # The image is already this one, so nothing changes.
  - {at: 90, run: "kubectl set image deployment/api api=api:v1"}

tracks:
  - name: Three changes

lesson:
  question: Which changes to a Deployment replace its Pods?
  chapters:
    - title: Three commands
      view: pods
      text: >-
        You will scale, set a variable, and set an image. For each, ask: does it change the
        template?
    - title: Scaling
      from: command
      text: replicas stands beside the template, not in it. The same ReplicaSet is resized.
      when: pods != replicas
    - title: A variable
      from: {event: command, occurrence: 2}
      text: >-
        The image is the same, but variables are part of the template. So every Pod will be
        replaced.
    - title: Telling them apart
      from: replicaSetCreated
      text: >-
        The new ReplicaSet is {replicaSet}. The end of that name is the pod-template-hash, a label
        by which each ReplicaSet knows its own Pods.
    - title: The same image again
      from: {event: command, occurrence: 3}
      view: history
      text: >-
        The template already says {image}, so nothing changes. That holds even if someone has pushed
        new code under that tag.
  predict:
    - ask: Next you set an environment variable, and leave the image alone. Will a rollout start?
      before: {event: command, occurrence: 2}
      answer: duration > 0 s
      why: Any change inside the template starts one, however small.
      when: duration > 0 s
    - ask: Now you set the image to {image}, as it is. How many ReplicaSets will there be?
      before: {event: command, occurrence: 3}
      answer: replicaSets
      wrong: [1, replicaSets + 1]
      why: >-
        Kubernetes compares templates, not commands. An equal template has its ReplicaSet already.
  remember:
    - >-
      Only a change to the template starts a rollout. These three commands left
      {replicaSets|ReplicaSet}.
    - >-
      To replace the Pods with no other change, use kubectl rollout restart. It writes the time into
      the template.
