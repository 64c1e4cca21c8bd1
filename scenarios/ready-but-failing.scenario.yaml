format: 1
title: Ready, and failing requests
description: >-
  The gateway hears of a deleted Pod three seconds late, and by then the Pod has had SIGTERM. A
  preStop sleep covers the gap. A wrong targetPort fails everything, and no probe notices.
lesson:
  question: Why do requests fail while every Pod is Ready?
  chapters:
    - {title: "Ship a good v2", view: traffic}

nodes:
  - name: node-1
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
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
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
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

traffic: {requestsPerSecond: 20, requestSeconds: 0.5, endpointLagSeconds: 3}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
until: 60

tracks:
  - name: No preStop
  - name: preStop of 5 s
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                lifecycle:
                  preStop:
                    sleep: {seconds: 5}
  - name: Wrong targetPort
    objects:
      - apiVersion: v1
        kind: Service
        metadata:
          name: api
        spec:
          ports:
            - {port: 80, targetPort: 80} # the program listens on 8080
