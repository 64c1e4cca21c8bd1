format: 1
title: What starts a rollout
description: >-
  You scale a Deployment, set a variable, and set an image. See which of these replace its Pods, and
  why.

nodes:
  - name: node
    count: 3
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

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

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
    - title: A Deployment has a replica count and a Pod template
      text: >-
        The **template** describes one Pod: its image, variables, resources and probes. Each
        template gets its own ReplicaSet.
      show: [deployment, replicaSets, nodes, service]
      highlight: [deployment, image, replicaSet]
    - title: Scaling does not start a rollout
      from: {event: podBound, after: 3}
      text: >-
        `replicas` is not part of the template. The same ReplicaSet grows to {replicas}, and the
        running Pods stay.
      highlight: [deployment, replicaSet, pods starting]
      when: replicaSets = 1 and starting > 0
    - title: A new variable starts a rollout
      from: {event: replicaSetCreated, after: 3}
      text: >-
        You set `LOG_LEVEL=debug`, which is part of the template. The image is the same, yet a
        second ReplicaSet appears.
      highlight: [image, replicaSet, pods starting]
      when: replicaSets = 2
      notes: >-
        Each ReplicaSet finds its own Pods by the pod-template-hash label, a hash of its template.
    - title: Every Pod is replaced
      from: {event: rolloutComplete, after: 6}
      text: >-
        A running Pod's variables cannot be changed. The new Pods are marked {version}: the same
        image, from a second template.
      highlight: []
      when: ready = replicas and pods = replicas and replicaSets = 2
    - title: Setting the same image again does nothing
      from: {event: command, occurrence: 3}
      text: >-
        The template already says {image}, so there is no rollout. Kubernetes does not look at what
        the tag points to.
      highlight: [deployment, image]
      when: replicaSets = 2 and ready = replicas
      notes: "`kubectl rollout restart` replaces the Pods by writing the time into the template."
  predict:
    - ask: Next you set an environment variable, and keep the image. Will the Pods be replaced?
      before: {event: command, occurrence: 2}
      answer: Yes
      why: Any change inside the template starts a rollout.
      when: duration > 0 s
    - ask: >-
        You push new code under the same tag, and set the image to {image} again. Does it roll out?
      before: {event: command, occurrence: 3}
      answer: No
      why: The template has not changed.
      when: replicaSets = 2
  remember:
    - Only a change to the **Pod template** starts a rollout.
    - Give every build its own image tag.
