format: 1
title: Four ways to ship a bad release
description: >-
  v2 passes its probes and fails half of its requests. Release it with Recreate, RollingUpdate,
  blue/green and a canary, then take it back.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports:
        - {port: 80, targetPort: 8080}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 20
      selector:
        matchLabels: {app: api, line: stable}
      template:
        metadata:
          labels: {app: api, line: stable}
        spec:
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4, fault: errors, errorRate: 0.5}

traffic: {requestsPerSecond: 100, requestSeconds: 0.2}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 75, run: "kubectl rollout undo deployment/api"}
until: 120

tracks:
  - name: RollingUpdate
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}
  - name: Blue/green
    objects:
      - apiVersion: v1
        kind: Service
        metadata:
          name: api
        spec:
          selector: {line: stable}
      - &next # a second Deployment, with no Pods yet
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: api-next
        spec:
          replicas: 0
          selector:
            matchLabels: {app: api, line: next}
          template:
            metadata:
              labels: {app: api, line: next}
            spec:
              containers:
                - name: api
                  image: api:v2
                  resources:
                    requests: {cpu: 250m, memory: 256Mi}
                  readinessProbe:
                    httpGet: {path: /ready, port: 8080}
                    periodSeconds: 1
    script:
      - {at: 5, run: "kubectl scale deployment/api-next --replicas=20"}
      - {at: 20, run: "kubectl set selector service/api app=api,line=next"}
      - {at: 75, run: "kubectl set selector service/api app=api,line=stable"}
      - {at: 80, run: "kubectl scale deployment/api-next --replicas=0"}
  - name: Canary
    objects: [*next] # the Service selects the Pods of both
    script:
      - {at: 5, run: "kubectl scale deployment/api-next --replicas=1"}
      - {at: 15, run: "kubectl scale deployment/api --replicas=19"}
      - {at: 75, run: "kubectl scale deployment/api-next --replicas=0"}
      - {at: 75, run: "kubectl scale deployment/api --replicas=20"}

lesson:
  question: What does each strategy cost when the release is bad?
  chapters:
    - title: The next release has a bug that probes miss
      tracks: [RollingUpdate]
      text: >-
        {replicas|Pod} serve {requestRate} requests a second. The new version will become Ready, and
        then fail many of its requests.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when: fault v2 = errors and requestRate > 0
    - title: "**Recreate** replaces every Pod at once"
      from: {event: podBound, of: v2, after: 3}
      tracks: [Recreate]
      text: >-
        It needs no spare room. But the Service is down until v2 is Ready, and then every user gets
        the bug.
      highlight: []
      when: strategy = Recreate and ready = 0 and fault v2 = errors
    - title: "**RollingUpdate** replaces them in rounds"
      from: {event: podReady, of: v2, after: 1}
      tracks: [RollingUpdate]
      text: >-
        The Service stays up. The red v2 Pods fail requests but are Ready, so the rollout goes on
        until the bug is everywhere.
      highlight: []
      when: strategy = RollingUpdate and ready v1 > 0 and fault v2 = errors
    - title: "**Blue/green** starts a full second set of Pods"
      from: {event: podReady, of: v2, after: 3}
      tracks: [Blue/green]
      text: >-
        A second Deployment runs v2 beside v1. The Service does not select its Pods yet, so you can
        test them first.
      highlight: []
      when: serving = replicas and extraPods >= replicas
    - title: One change to the Service switches every user
      from: {event: command, occurrence: 2, after: 3}
      text: Its selector now matches the v2 Pods. The v1 Pods keep running, in case you need them.
      highlight: []
      when: ready v2 >= replicas
    - title: A **canary** sends only a few requests to v2
      from: {event: podReady, of: v2, after: 15}
      tracks: [Canary]
      text: >-
        The Service selects the Pods of both Deployments. With {ready v2|v2 Pod} among
        {ready v1 + ready v2}, v2 gets that share of the requests.
      highlight: []
      when: ready v1 >= ready v2 * 4
    - title: Only the canary keeps the damage small
      from: {event: podReady, of: v2, after: 55}
      tracks: []
      track: Canary
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. So far the canary has failed {harmedSoFar}, and the rolling update
        {harmedSoFar of RollingUpdate}.
      highlight: []
      when:
        - harmedSoFar * 4 < harmedSoFar of RollingUpdate
        - harmedSoFar * 4 < harmedSoFar of Recreate
        - harmedSoFar * 4 < harmedSoFar of Blue/green
    - title: Going back is quick only if v1 is still running
      from: {event: command, occurrence: 2, after: 30}
      tracks: [RollingUpdate, Blue/green]
      text: >-
        Blue/green needs {rollbackTime of Blue/green} to switch back. RollingUpdate has to start v1
        Pods again, and needs {rollbackTime}.
      highlight: []
      when: strategy = RollingUpdate and rollbackTime of Blue/green < rollbackTime
      notes: >-
        A Deployment knows only RollingUpdate and Recreate. You build the other two from two
        Deployments and a Service.
  predict:
    - ask: Now you take v2 back. Which stops the errors sooner?
      before: {event: command, occurrence: 2}
      track: RollingUpdate
      answer: {text: Blue/green}
      wrong: [An undo of the rolling update, Both at the same time]
      why: Its old Pods never stopped. An undo is another rolling update.
      when: strategy = RollingUpdate and rollbackTime of Blue/green < rollbackTime
  remember:
    - text: A **canary** limits how many users meet a bad release.
      when: requestsHarmed of Canary < requestsHarmed of RollingUpdate
    - text: "**Blue/green** goes back at once, and needs twice the Pods."
      when: rollbackTime of Blue/green = 0 s and extraPods of Blue/green >= replicas of Blue/green
    - None of them notices the errors. You have to watch for those.
