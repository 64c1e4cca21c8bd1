format: 1
title: Probing a dependency
description: >-
  The database is away for a minute. One Deployment checks it in its liveness probe, and the other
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
    startSeconds: 20
    drainSeconds: 4
    dependency: database
    probePaths: {/database: dependency}

script:
  - {at: 5, event: {dependencyAway: database}}
  - {at: 65, event: {dependencyBack: database}}
  - {at: 100, run: "kubectl get pods"}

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
    - title: Every Pod needs the database
      text: >-
        On the left, the **liveness** probe checks the database. On the right, the **readiness**
        probe does.
      show: [deployment, nodes, service]
      highlight: []
      when: livenessProbe = /database and readinessProbe of Readiness checks it = /database
    - title: The database fails, and readiness stops the requests
      from: {event: podUnready, after: 2}
      track: Readiness checks it
      text: >-
        A failed readiness probe takes a Pod out of the Service. Its program keeps running, and
        waits.
      highlight: [pods of Readiness checks it, service of Readiness checks it]
      when: readinessProbe = /database and ready = 0
    - title: Liveness restarts every Pod at once
      from: {event: containerRestarted, after: 2}
      track: Liveness checks it
      text: >-
        A failed liveness probe kills the container. All of them fail the same check, and no restart
        can fix a database.
      highlight: [pods of Liveness checks it]
      when: livenessProbe = /database and restartsSoFar >= replicas
    - title: The database returns, and the right side serves
      from: {event: fault, occurrence: 2, after: 2}
      track: Readiness checks it
      text: One passed probe was enough. On the left, the programs are still starting again.
      highlight: [pods, service]
      when: readinessProbe = /database and ready = replicas and ready of Liveness checks it = 0
    - title: The restarts fixed nothing
      from: end
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. The left side had {restarts|restart} and was down for {downtime},
        against {downtime of Readiness checks it} on the right.
      highlight: []
      when: restarts > 0 and downtime > downtime of Readiness checks it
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
    - "**Readiness** stops requests, and leaves the program running."
