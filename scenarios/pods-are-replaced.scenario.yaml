format: 1
title: Pods, and who replaces them
description: >-
  You delete two Pods: one that was made by hand, and one that belongs to a ReplicaSet.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 2, memory: 4Gi}

objects:
  # A Pod that was created by itself, with no owner.
  - apiVersion: v1
    kind: Pod
    metadata:
      name: solo
    spec:
      nodeName: node-1
      containers:
        - name: solo
          image: solo:v1
          resources:
            requests: {cpu: 250m, memory: 256Mi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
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
  solo:v1: {startSeconds: 10, drainSeconds: 4}
  web:v1: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl delete pod solo"}
  - {at: 15, run: "kubectl delete pod web-5bfcb5f4c7-g6tzb"}

tracks:
  - name: Two deletions

lesson:
  question: What happens when you delete a Pod?
  chapters:
    - title: One of these Pods has no owner
      text: >-
        A ReplicaSet created the {version} Pods, and **owns** them. The grey Pod, solo, was made by
        hand.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      labels: [{on: pod solo, text: No owner}]
      when: replicas > 0
    - title: You delete the Pod that has no owner
      from: podDeleted
      text: It is **Terminating**, which gives its program time to finish.
      highlight: [pod solo]
    - title: Nothing replaces it
      from: {event: podGone, after: 3}
      text: The ReplicaSet counts only its own Pods, and it still has {pods}.
      highlight: [replicaSet v1, pods]
      when: pods = replicas and replicas > 0
    - title: Now you delete a Pod of the ReplicaSet
      from: {event: podDeleted, of: v1}
      text: >-
        The Service stops sending it requests. The ReplicaSet wants {replicas|Pod}, and has only
        {ready}.
      show: [deployment, replicaSets, nodes, service, names]
      highlight: [replicaSet v1, pods terminating]
      when: ready < replicas
    - title: The ReplicaSet creates a new Pod at once
      from: {event: podBound, after: 1}
      text: >-
        It does not wait for the old one to stop. The new Pod has the same template, and a new name.
      highlight: [replicaSet v1, pods starting]
      when: terminating = 1 and starting = 1
    - title: "{ready|Pod is|Pods are} serving again"
      from: podReady
      text: >-
        The new Pod is Ready, so the Service sends it requests. The deleted Pod never comes back.
      highlight: [pod, service]
      when: ready = replicas
  predict:
    - ask: Will Kubernetes replace this Pod?
      before: podGone
      answer: No
      why: Only a Pod's owner replaces it.
    - ask: What will the ReplicaSet do?
      before: podCreated
      answer: Create a new Pod now
      wrong: [Restart the same Pod, Wait until the old Pod is gone]
      why: A terminating Pod no longer counts.
      when: terminating > 0
  remember:
    - A deleted Pod never comes back. Its owner creates a new one.
    - Nothing replaces a Pod that has no owner, so use a Deployment.
