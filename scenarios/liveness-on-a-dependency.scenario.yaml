format: 1
title: Probing a dependency
description: >-
  The database is away for a minute. A liveness probe that checks it restarts every Pod, which cannot
  bring it back. A readiness probe that checks it only keeps requests away.

lesson:
  question: Which probe should check the database?
  chapters:
    - title: Four Pods that need a database
      view: pods
    - title: The database goes away
      from: {event: fault}
    - title: It comes back
      from: {event: fault, occurrence: 2}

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
              livenessProbe:
                httpGet: {path: /healthz, port: 8080}
                periodSeconds: 10
                failureThreshold: 3

images:
  api:v1:
    startSeconds: 10
    drainSeconds: 4
    dependency: database
    probePaths: {/database: dependency}

script:
  - {at: 5, event: {dependencyAway: database}}
  - {at: 65, event: {dependencyBack: database}}
  - {at: 90, run: "kubectl get pods"}

tracks:
  - name: Liveness checks it
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                livenessProbe:
                  httpGet: {path: /database}

  - name: Readiness checks it
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                readinessProbe:
                  httpGet: {path: /database}
