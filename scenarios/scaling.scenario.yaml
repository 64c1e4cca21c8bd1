format: 1
title: Scaling up and down
description: >-
  You change one number on the Deployment. It resizes its ReplicaSet, and the ReplicaSet creates
  or deletes Pods until the count is right.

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

script:
  - {at: 5, run: "kubectl scale deployment/web --replicas=5"}
  - {at: 25, run: "kubectl scale deployment/web --replicas=3"}

tracks:
  - name: Up, then down

lesson:
  question: Who does what when you ask for more Pods?
  chapters:
    - title: Who owns whom
      view: pods
      text: >-
        You write a Deployment, here {deployment}. It owns a ReplicaSet, {replicaSet}, and that owns
        the Pods.
      when: replicas > 0
    - title: You ask for more
      from: command
      text: >-
        You change only the Deployment's replicas, to {replicas}. The Deployment passes the number
        down, and the ReplicaSet creates the Pods.
      when: ready < replicas
    - title: Created is not Ready
      from: podReady
      text: >-
        The new Pods were pale for {start} while the program started. Solid means Ready: only now do
        they get requests.
      when: readinessPeriod = 1 s and startupProbe = none and start > 0 s
    - title: You ask for fewer
      from: {event: command, occurrence: 2}
      text: >-
        The same chain runs again, down to {replicas}. Hatched Pods are terminating: they finish
        their work, and go.
      when: pods > replicas
  predict:
    - ask: You are about to ask for more Pods. How many ReplicaSets will there be?
      before: command
      answer: replicaSets
      wrong: [replicaSets + 1, replicas]
      why: The new Pods are copies of the old ones, so the same ReplicaSet makes them.
      when: ready < replicas
  remember:
    - >-
      The Deployment owns the ReplicaSet, and the ReplicaSet owns the Pods. You only ever edit the
      Deployment.
    - text: Scaling changes how many Pods there are, not what they run. It needs no new ReplicaSet.
      when: replicaSets = 1
