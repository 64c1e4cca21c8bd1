format: 1
title: Pods, and who replaces them
description: >-
  Two Pods are deleted. Nobody owns the first, so it stays gone. A ReplicaSet owns the second, and
  creates another in its place.

nodes:
  - name: node-1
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
    - title: A Pod is one running copy
      view: scheduler
      text: >-
        A Pod is your program, running on a machine called a node. The grey Pod was made by hand.
        The others belong to a ReplicaSet.
      when: replicas > 0
    - title: A Pod with no owner
      from: podDeleted
      view: scheduler
      text: You delete the grey Pod. Nobody owns it, so nobody misses it.
    - title: A Pod with an owner
      from: {event: podDeleted, of: v1}
      view: pods
      text: The row is a ReplicaSet, which owns these Pods. Now you delete one of them.
    - title: A new Pod, with a new name
      from: podCreated
      text: >-
        A ReplicaSet has one job: to keep {replicas|Pod}. It counts, finds itself short, and creates
        {pod}. The deleted Pod does not come back.
  predict:
    - ask: You are about to delete the grey Pod. Will Kubernetes make another?
      before: podDeleted
      answer: pods > replicas
      why: A Pod is replaced only by its owner, and this one has none.
    - ask: One of the ReplicaSet's Pods is stopping. What happens next?
      before: podCreated
      when: terminating > 0
  remember:
    - A Pod is never brought back. It is replaced by a new one, and only if something owns it.
    - A ReplicaSet compares the Pods that it wants with those that it has, and closes the gap.
