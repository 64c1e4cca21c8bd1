format: 1
title: A new template, a new ReplicaSet
description: >-
  A ReplicaSet never updates its Pods. To run a new image, the Deployment makes a second
  ReplicaSet, and moves the replicas from the old one to the new.

nodes:
  - name: node-1
    allocatable: {cpu: 2, memory: 4Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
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
                periodSeconds: 1

images:
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 35, run: "kubectl get replicasets"}

tracks:
  - name: RollingUpdate

lesson:
  question: How do running Pods get a new version?
  chapters:
    - title: Pods come from a template
      view: pods
      text: >-
        The Deployment holds a template: what each Pod should run. Today it says {image}, and the
        ReplicaSet has a copy of it.
    - title: You change the template
      from: templateChanged
      text: Now it says {image}. The ReplicaSet's copy still says {image v1}, and so do its Pods.
    - title: A second ReplicaSet
      from: replicaSetCreated
      text: >-
        A ReplicaSet never updates its Pods, so the Deployment makes another for the new template.
        It gets a row and a hue of its own.
    - title: One grows, the other shrinks
      from: scaledDown
      text: >-
        Watch “wants” on each row. Moving that number from the old ReplicaSet to the new is all that
        a rollout is.
    - title: The old one is kept
      from: rolloutComplete
      view: history
      text: >-
        Revision {revision} has all the Pods. The old ReplicaSet stays, empty, so that you can go
        back to it.
      when: replicaSets > 1 and replicas > 0
  predict:
    - ask: Will the running Pods be restarted, to run {image}?
      before: replicaSetCreated
      answer: restarts > 0
      why: >-
        A ReplicaSet only counts its Pods, and never updates them. The new template gets a
        ReplicaSet of its own, which makes new ones.
      when: restarts = 0 and replicas > 0
    - ask: >-
        The old ReplicaSet wants no Pods now. How many ReplicaSets will be left when the rollout is
        complete?
      before: rolloutComplete
      answer: replicaSets
      wrong: [0, 1, 3]
      why: >-
        A ReplicaSet that has shrunk to nothing is kept, up to revisionHistoryLimit, which is
        {historyLimit} here.
  remember:
    - >-
      A rollout moves the replicas to the ReplicaSet that matches the template. That is why only a
      template change starts one.
    - Pods are not updated. They are replaced by the Pods of another ReplicaSet.
