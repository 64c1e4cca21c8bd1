format: 1
title: Up and down

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: mailer
    spec:
      selector: {app: mailer}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: mailer
    data:
      BATCH_SIZE: "50"
      LOG_LEVEL: info
      RETRY_LIMIT: "0"
      WORKERS: "0"

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: mailer
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: mailer}
      template:
        metadata:
          labels: {app: mailer}
        spec:
          containers:
            - name: mailer
              image: mailer:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  mailer:v1: {startSeconds: 10, drainSeconds: 4, port: 8080}
  mailer:v2: {startSeconds: 10, drainSeconds: 4, port: 8080, faultAfterSeconds: 2, rejectsEnv: {WORKERS: "0"}}

traffic: {requestsPerSecond: 5, requestSeconds: 0.5}

script:
  - at: 5
    run: >-
      kubectl patch deployment/mailer -p '{"spec": {"template": {"spec": {"containers": [{"name": "mailer",
      "image": "mailer:v2", "envFrom": [{"configMapRef": {"name": "mailer"}}]}]}}}}'
