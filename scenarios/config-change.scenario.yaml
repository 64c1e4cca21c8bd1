format: 1
title: A bad ConfigMap
description: >-
  Someone edits a ConfigMap to a value that the program refuses. Nothing happens, since variables are
  read only when a container starts. The next restart finds the mistake, and undo cannot take it back.

lesson:
  question: Why does undo not undo a change of configuration?
  chapters:
    - title: Four Pods have read a good value
      view: pods
    - title: The edit starts no rollout
      from: {event: command}
    - title: A restart reads the bad value
      from: {event: command, occurrence: 3}
    - title: The old template reads it too
      from: {event: command, occurrence: 4}

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      MODE: safe

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      progressDeadlineSeconds: 60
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
              env:
                - name: MODE
                  valueFrom:
                    configMapKeyRef: {name: settings, key: MODE}

images:
  api:v1:
    startSeconds: 10
    drainSeconds: 4
    rejectsEnv: {MODE: turbo}

script:
  - at: 5
    run: kubectl patch configmap settings -p '{"data":{"MODE":"turbo"}}'
  - {at: 15, run: "kubectl get pods"}
  - {at: 30, run: "kubectl rollout restart deployment/api"}
  - {at: 100, run: "kubectl rollout undo deployment/api"}
  - {at: 125, run: "kubectl get pods"}

until: 170
