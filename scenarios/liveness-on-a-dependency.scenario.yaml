format: 1
title: Probing a dependency
description: >-
  The database is away for 45 seconds. One Deployment checks it in its liveness probe, and the other
  in its readiness probe.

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
              startupProbe:
                httpGet: {path: /healthz, port: 8080}
                periodSeconds: 5
                failureThreshold: 60
              livenessProbe:
                httpGet: {path: /healthz, port: 8080}
                periodSeconds: 10
                failureThreshold: 3

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

images:
  api:v1:
    startSeconds: 120
    drainSeconds: 4
    dependency: database
    probePaths: {/database: dependency}

traffic: {requestsPerSecond: 20, requestSeconds: 0.2}

script:
  - {at: 5, event: {dependencyAway: database}}
  - {at: 50, event: {dependencyBack: database}}
  - {at: 200, run: "kubectl get pods"}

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

lesson:
  question: Which probe should check the database?
  chapters:
    - title: Every request needs the database
      text: >-
        On the left, the **liveness** probe checks the database. On the right, the **readiness**
        probe does.
      show: [deployment, nodes, service]
      highlight: []
      labels:
        - {on: pods of Liveness checks it, text: If liveness fails, note: the container restarts}
        - {on: pods of Readiness checks it, text: If readiness fails, note: it gets no requests}
      when: livenessProbe = /database and readinessProbe of Readiness checks it = /database
    - title: The database fails, and both sides are down
      from: {event: podUnready, after: 2}
      track: Readiness checks it
      text: >-
        No probe can prevent that. On the right the Pods leave the Service, and their programs keep
        running.
      highlight: [pods of Readiness checks it, service]
      labels: [{on: pods, text: Still running, note: waiting for the database}]
      when: readinessProbe = /database and ready = 0
    - title: Liveness restarts every container at once
      from: {event: containerRestarted, after: 2}
      track: Liveness checks it
      text: They all fail the same check. But restarting a program cannot fix its database.
      highlight: [pods of Liveness checks it]
      labels: [{on: pods, text: Starting again, note: "needs {start}"}]
      when: livenessProbe = /database and restartsSoFar >= replicas
    - title: The database is back, but only one side serves
      from: {event: fault, occurrence: 2, after: 10}
      track: Readiness checks it
      text: On the right, one passed probe was enough. On the left, every program is still starting.
      highlight: [pods, service]
      when: readinessProbe = /database and ready = replicas and ready of Liveness checks it = 0
    - title: The restarts turned {downtime of Readiness checks it} of downtime into {downtime}
      from: end
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. The left side went on failing them after the database had come back.
      highlight: []
      when: restarts > 0 and downtime > downtime of Readiness checks it and requestsHarmed > 0
      notes: >-
        Readiness has a cost too. Every Pod leaves the Service, even for requests that need no
        database.
  predict:
    - ask: The database is about to return. Which side will serve first?
      before: {event: fault, occurrence: 2}
      answer: The right side
      wrong: [The left side, Both at the same time]
      why: Its programs never stopped.
      when: downtime > downtime of Readiness checks it and restarts of Readiness checks it = 0
  remember:
    - "**Liveness** should fail only for what a restart can fix."
    - Check a dependency with **readiness**, or not at all.
