format: 1
title: Probing a dependency
description: >-
  The database is away for a minute. A liveness probe that checks it restarts every Pod, which cannot
  bring it back. A readiness probe that checks it only keeps requests away.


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

lesson:
  question: Which probe should check the database?
  chapters:
    - title: Every Pod needs the database
      view: pods
      text: >-
        On the left the liveness probe checks the database. On the right the readiness probe does.
      when: livenessProbe = /database and readinessProbe of Readiness checks it = /database
    - title: Readiness steps aside
      from: podUnready
      track: Readiness checks it
      text: The database is away, so the Pods leave the Service. Their processes run on, and wait.
      when: readinessProbe = /database
    - title: Liveness kills them all
      from: stopBegan
      track: Liveness checks it
      text: >-
        Every Pod fails the same check, so all are restarted together. No restart can bring a
        database back.
      when: livenessProbe = /database
    - title: The database returns
      from: {event: fault, occurrence: 2}
      text: >-
        The right side needs one passed probe. The left must first finish whatever restart it is in.
      when:
        - readinessProbe of Readiness checks it = /database and restartsSoFar > 0
        - ready < replicas
  predict:
    - ask: The database is about to go away. How many restarts will the readiness side see?
      before: fault
      track: Readiness checks it
      answer: restarts
      wrong: [replicas]
      why: >-
        A failed readiness probe only withdraws requests. The liveness side restarts
        {restarts of Liveness checks it|time}.
      when: readinessProbe = /database
  remember:
    - text: >-
        Liveness should fail only for what a restart can cure. Here it caused
        {restarts of Liveness checks it|restart} and cured nothing.
      when: restarts of Liveness checks it > 0
    - text: >-
        Readiness may check a dependency, but then every Pod leaves the Service at once: none was
        Ready for {noReady of Readiness checks it}.
      when: noReady of Readiness checks it > 0 s
