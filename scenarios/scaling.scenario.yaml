format: 1
title: Scaling up and down
description: >-
  You change one number on the Deployment, first up and then down. Follow it to the Pods.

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

  - apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector: {app: web}
      ports: [{port: 80, targetPort: 8080}]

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
    - title: The Deployment asks for {replicas|replica}
      text: It passes that number to its ReplicaSet, which keeps that many Pods running.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when: replicas > 0
    - title: You change one number, to {replicas}
      from: command
      text: "`kubectl scale` edits only the Deployment. No Pod has changed yet."
      when: pods < replicas
    - title: The same ReplicaSet creates {starting|more Pod}
      from: {event: podBound, occurrence: last, after: 3}
      text: They start together. The Service sends them nothing yet, since they are not Ready.
      highlight: [replicaSet v1, pods starting]
      when: starting > 1 and replicaSets = 1
    - title: After {start}, all {ready|Pod} serve
      from: {event: podReady, occurrence: last, after: 1}
      text: >-
        Each new Pod has passed its readiness probe. Scaling up helps only once the program has
        started.
      highlight: [service]
      when: ready = replicas and readinessPeriod = 1 s and startupProbe = none and start > 0 s
    - title: You ask for fewer, and {terminating|Pod stops|Pods stop}
      from: podDeleted
      text: >-
        The ReplicaSet deletes them. They get no new requests, and have time to finish their work.
      when: terminating > 1 and ready = replicas
      notes: It deletes Pods that are not Ready first, then those on crowded nodes, then the newest.
    - title: "{pods|Pod is|Pods are} left, in the same ReplicaSet"
      from: end
      text: The Pod template did not change, so there was no rollout.
      highlight: [replicaSet v1, pods]
      when: replicaSets = 1 and pods > 0
  predict:
    - ask: Who will create the new Pods?
      before: podCreated
      answer: The same ReplicaSet
      wrong: [A new ReplicaSet, The Deployment, The scheduler]
      why: The new Pods are copies of the old ones.
  remember:
    - You edit the Deployment. Its ReplicaSet creates and deletes the Pods.
    - text: Scaling changes how many Pods run, not what they run.
      when: replicaSets = 1
