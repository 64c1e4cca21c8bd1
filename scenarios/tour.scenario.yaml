format: 1
title: A tour of one rollout
description: >-
  Meet Pods, the Deployment, its ReplicaSets and the scheduler. Then watch them handle two
  releases.

nodes:
  - {name: node-1, allocatable: {cpu: 2, memory: 4Gi}}
  - {name: node-2, allocatable: {cpu: 2, memory: 4Gi}}
  - {name: node-3, allocatable: {cpu: 3, memory: 6Gi}} # larger, so that no choice is a tie

objects:
  # Another team's Pod, which leaves node-1 too little CPU for ours.
  - apiVersion: v1
    kind: Pod
    metadata:
      name: batch
    spec:
      nodeName: node-1
      containers:
        - name: batch
          image: batch:v1
          resources:
            requests: {cpu: 1800m, memory: 1Gi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      progressDeadlineSeconds: 60 # 600 by default
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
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
                requests: {cpu: 500m, memory: 512Mi}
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
  batch:v1: {startSeconds: 10, drainSeconds: 4}
  web:v1: {startSeconds: 10, drainSeconds: 4}
  web:v2: {startSeconds: 10, drainSeconds: 4}
  web:v3: {startSeconds: 10, drainSeconds: 4, fault: neverReady} # it runs, and never serves

script:
  - {at: 5, run: "kubectl scale deployment/web --replicas=4"}
  - {at: 20, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 70, run: "kubectl set image deployment/web web=web:v3"}
  - {at: 150, run: "kubectl rollout undo deployment/web"}
  - {at: 155, run: "kubectl rollout history deployment/web"}

tracks:
  - name: RollingUpdate

lesson:
  question: What happens when you release a new version?
  chapters:
    - title: Your program runs in {replicas|Pod}
      text: >-
        A **Pod** is one running copy, on a machine called a **node**. The **Service** sends
        requests to the Pods that are Ready to answer.
      show: [nodes, service]
      highlight: []
      labels:
        - {on: pod batch, text: Another team's Pod}
        - {on: node node-2, text: node-2 is a node, note: one machine}
        - {on: pods, text: A Pod, note: one copy of your program}
      when: ready > 0
      notes: The grey Pod belongs to another team. It fills most of its node, which matters soon.
    - title: A Deployment says what should run
      text: >-
        It names an **image**, one version of your program. It also says how many Pods you want, the
        **replicas**.
      show: [deployment, nodes, service]
      highlight: [deployment, image]
    - title: A ReplicaSet keeps that many Pods running
      text: >-
        The Deployment created it for {version}. Whenever a Pod is missing, the ReplicaSet creates
        another.
      show: [deployment, replicaSets, nodes, service]
      highlight: [replicaSet, pods]
    - title: You ask for {replicas}, so the ReplicaSet creates a Pod
      from: podCreated
      text: "The new Pod is **Pending**: it exists, but has no node to run on yet."
      notes: It asks for {podRequest cpu}, where 1000m is one core.
      show: [deployment, replicaSets, scheduler, nodes, service]
      when: pending = 1 and ready > 0 and replicaSets = 1
    - title: The scheduler picks a node for it
      from: podBound
      phase: score
      text: >-
        It **filters** out a node without room, **scores** the rest, and assigns (**binds**) the Pod
        to the best. That is {node}, which runs fewer of these Pods.
      show: [deployment, replicaSets, scheduler, nodes, resources, service]
      when: feasibleNodes = nodes - 1 and decidingPlugin = PodTopologySpread and serving = ready
    - title: You release v2, and it gets its own ReplicaSet
      from: {event: podCreated, of: v2}
      text: >-
        A Deployment never updates a running Pod. It creates a second ReplicaSet, and may run
        {maxSurge|extra Pod} while it changes over.
      show: [deployment, replicaSets, scheduler, nodes, service]
      highlight: [deployment, image, replicaSet v2, pods v2]
      when: maxSurge > 0
    - title: A v2 Pod is Ready, so one v1 Pod can go
      from: {event: podDeleted, of: v1}
      text: >-
        **Ready** means that the Pod passed its health check, the readiness probe. Only then is the v1
        ReplicaSet told to delete a Pod.
      highlight: [deployment, replicaSet v1, pods v1 terminating, pods v2 ready]
      when: maxUnavailable = 0 and ready v2 = 1 and terminating = 1 and readinessProbe != none
    - title: That repeats until v2 has replaced v1
      from: {event: podGone, of: v1, occurrence: last, after: 2}
      text: >-
        Replacing the Pods is called a **rollout**. The v1 ReplicaSet is kept with no Pods, so that
        you can go back to it.
      notes: Press Left and Right to see it again, and ask the class to watch the Service's count.
      highlight: []
      when: maxUnavailable = 0 and ready v2 = replicas and replicas > maxSurge and replicaSets = 2
    - title: You release v3, and its Pod never becomes Ready
      from: {event: podBound, of: v3, after: 30}
      text: v3 has a bug, so the Pod fails its readiness probe. The Service sends it no requests.
      highlight: [image, replicaSet v3, pods v3]
      labels: [{on: pods v3, text: Running, note: but cannot answer}]
      when: fault v3 = neverReady and readinessProbe != none and ready v3 = 0
    - title: The rollout stalls, and v2 keeps serving
      from: deadlineExceeded
      text: >-
        No v3 Pod is Ready, so no v2 Pod may go. After {deadline} without progress, the
        Deployment reports this and keeps waiting.
      highlight: [deployment, pods, service]
      notes: The default deadline is 10 minutes.
      when: version = v3 and ready v3 = 0 and ready v2 = replicas
    - title: You undo, and the Deployment goes back to v2
      from: {event: podDeleted, of: v3}
      text: >-
        It scales the v3 ReplicaSet to 0. The v2 ReplicaSet still has all its Pods, so users notice
        nothing.
      highlight: [image, replicaSet v2, replicaSet v3, pods v3]
      when: ready v2 = replicas and ready v3 = 0 and fault v3 != none
  predict:
    - ask: v3 stays broken. What will Kubernetes do?
      before: deadlineExceeded
      answer: Report it and keep waiting
      wrong: [Go back to v2, Replace the v2 Pods anyway]
      why: It never undoes a release by itself.
      when: version = v3 and ready v3 = 0
  remember:
    - A **Deployment** releases a version by scaling a new ReplicaSet up and the old one down.
    - A **ReplicaSet** creates Pods, and the **scheduler** picks a node for each.
    - If new Pods never become Ready, the rollout **stalls** until you undo or fix the release.
