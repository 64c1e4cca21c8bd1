format: 1
title: What a disruption budget stops
description: >-
  The budget asks for all four Pods, so it allows no disruption. A drain evicts Pods and is refused;
  a rollout deletes them, and never asks.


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
      replicas: 4
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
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

  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: api
    spec:
      minAvailable: 4
      selector:
        matchLabels: {app: api}

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Rollout

  - name: Drain
    script:
      - {at: 5, run: "kubectl drain node-1"}
      - {at: 60, run: "kubectl get pdb"}

lesson:
  question: Can a PodDisruptionBudget hold up a rollout?
  chapters:
    - title: A budget with nothing to spare
      view: pods
      text: >-
        This disruption budget asks that every Pod stay Ready. On the left you will roll out, and on
        the right drain a node.
      when: replicas <= 4 and replicas > 0
    - title: The drain is refused
      from: evictionRefused
      track: Drain
      text: >-
        A drain evicts, and an eviction asks the budget first. It is refused, and will go on asking
        for ever.
      when: replicas <= 4
    - title: The rollout never asks
      from: podDeleted
      track: Rollout
      text: >-
        You may hear that a disruption budget can hold up a rollout, or keep Pods terminating. This
        Pod was simply deleted. The rollout is done in {duration}.
    - title: The node is still not empty
      from: {event: command, occurrence: 2}
      track: Drain
      view: scheduler
      text: The node is cordoned, and its Pods have not moved.
      when: terminating = 0 and replicas <= 4 and replicas >= nodes
  predict:
    - ask: The budget allows no disruption. Will the rollout complete?
      before: templateChanged
      track: Rollout
      answer: outcome = complete
      why:
        text: A ReplicaSet deletes its Pods, and a budget only gates evictions.
        when: outcome = complete
      when: replicas <= 4 and replicas > 0
  remember:
    - >-
      A disruption budget guards against evictions. During a rollout, only maxUnavailable guards
      you.
    - >-
      A budget that allows no disruption blocks every drain of its Pods' nodes, and so cluster
      upgrades too.
