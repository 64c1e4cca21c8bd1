format: 1
title: A program with a leader lock
description: >-
  Only the copy that holds a lock may do the work. See what each strategy does when that copy has to
  be replaced.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 1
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
                requests: {cpu: 500m, memory: 512Mi}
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

# startSeconds count from when the lock is won.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4, exclusive: leader}
  api:v2: {startSeconds: 10, drainSeconds: 4, exclusive: leader}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: RollingUpdate

  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}

lesson:
  question: How do you update a program that holds a lock?
  chapters:
    - title: Only the Pod with the lock may work
      tracks: [RollingUpdate]
      text: >-
        This program takes a **leader lock**, and keeps it until it exits. It reports Ready only
        while it holds the lock.
      show: [deployment, replicaSets, nodes, service]
      highlight: [pods]
      labels:
        - {on: pods v1 ready, text: Holds the lock}
      when: readinessProbe != none and replicas = 1
    - title: The new Pod runs, and waits for the lock
      from: {event: containerStarted, of: v2, after: 2}
      text: v2 has no bug, and its node has room. But without the lock it is not Ready.
      highlight: [pods]
      labels:
        - {on: pods v1, text: Holds the lock}
      when: ready v1 > 0 and ready v2 = 0 and readinessProbe != none and fault v2 = none
    - title: Recreate stops the leader first
      from: {event: podDeleted, after: 3}
      tracks: [RollingUpdate, Recreate]
      track: Recreate
      text: >-
        It does not wait for a new Pod. The Service is down, and the lock is freed when v1 exits.
      highlight: [deployment of Recreate, pods of Recreate, service of Recreate]
      when: strategy = Recreate and ready = 0 and terminating > 0
    - title: The new Pod takes the lock, and serves
      from: {event: podReady, of: v2, after: 1}
      track: Recreate
      text: Recreate was down for {downtime}. On the left, v2 is still waiting.
      highlight: [pods, service]
      labels:
        - {on: pods v2, text: Holds the lock}
      when:
        - strategy = Recreate and readinessProbe != none
        - ready v2 of RollingUpdate = 0 and pods v2 of RollingUpdate > 0
    - title: In the rolling update, each Pod waits for the other
      from: deadlineExceeded
      tracks: [RollingUpdate]
      text: After {deadline}, nothing has crashed and nothing has moved. This is a **deadlock**.
      highlight: [deployment, pods]
      labels:
        - {on: pods v1, text: Waits for v2 to be Ready}
        - {on: pods v2, text: Waits for the lock}
      when: cause = lock and restartsSoFar = 0 and fault v2 = none and ready v1 > 0
  predict:
    - ask: What will happen on the left?
      before: deadlineExceeded
      track: RollingUpdate
      answer: Both Pods wait for ever
      wrong: [v1 hands over the lock, Kubernetes stops v1, Kubernetes rolls back]
      why: Kubernetes knows nothing about the lock. It only waits for v2 to be Ready.
      when: cause = lock and ready v1 > 0
  remember:
    - If a new Pod needs what the old one holds, the old one must go first.
    - Use `Recreate`, or let a standby report Ready without the lock.
