format: 1
title: Your first rollout
description: >-
  Two Pods run v1, and you want v2. Follow one change of image from the Deployment to the Pods.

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
  web:v2: {startSeconds: 10, drainSeconds: 4}

# The same Deployment, with a new image.
files:
  web.yaml:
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
                image: web:v2
                resources:
                  requests: {cpu: 250m, memory: 256Mi}
                readinessProbe:
                  httpGet: {path: /ready, port: 8080}
                  periodSeconds: 1

script:
  - {at: 5, run: "kubectl apply -f web.yaml"}
  - {at: 35, run: "kubectl get replicasets"}

tracks:
  - name: RollingUpdate

lesson:
  question: How do running Pods get a new version?
  chapters:
    - title: Pods are made from a template
      text: >-
        The Deployment's **Pod template** says what each Pod runs. Here it names the image {image}.
      show: [deployment, replicaSets, nodes, service]
      highlight: [image, pods]
    - title: You apply a manifest with the image {image}
      from: templateChanged
      text: >-
        A **manifest** is the Deployment's YAML file. `kubectl apply` changes only the template, so
        the Pods still run v1.
    - title: The Deployment creates a second ReplicaSet
      from: {event: podBound, of: v2, after: 2}
      text: Each ReplicaSet runs one template. The new one starts {pods v2|Pod} beside the old ones.
      highlight: [deployment, replicaSet v2, pods v2]
      when: pods v1 > 0
    - title: One ReplicaSet grows, and the other shrinks
      from: {event: podBound, of: v2, occurrence: 2, after: 2}
      text: When a v2 Pod is Ready, the Deployment scales v1 down and v2 up. This is a **rollout**.
      highlight: [replicaSet v1, replicaSet v2, pods v1 terminating, pods v2]
      when: ready v2 > 0 and maxUnavailable = 0
    - title: Every Pod runs v2, and the old ReplicaSet stays
      from: {event: podGone, occurrence: last, after: 2}
      text: It has no Pods, but it keeps the v1 template. That is what lets you undo the release.
      highlight: [replicaSet v1, replicaSet v2]
      when: replicaSets > 1 and ready v2 = replicas and pods v1 = 0
      notes: "`revisionHistoryLimit` says how many old ReplicaSets are kept: {historyLimit} here."
  predict:
    - ask: What will happen to the running Pods?
      before: replicaSetCreated
      answer: New Pods replace them
      wrong: [They restart with the new image, They keep running v1]
      why: A Deployment never updates a running Pod.
      when: replicas > 0
    - ask: When the last v1 Pod has gone, will its ReplicaSet be deleted?
      before: rolloutComplete
      answer: No
      why: Old ReplicaSets are the Deployment's history.
      when: historyLimit > 0
  remember:
    - A change to the Pod template starts a rollout, with a new ReplicaSet.
    - Pods are replaced, never updated.
