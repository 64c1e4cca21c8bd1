format: 1
title: Four ways to ship a bad release
description: >-
  v2 passes its probes and fails half of its requests. It goes out to twenty replicas in four
  ways, and is taken back at 1:15. Blue/green and canary are only two Deployments and a Service.
lesson:
  question: What does each strategy cost when the release is bad?
  chapters:
    - {title: "Ship v2, then take it back", view: traffic}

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
