format: 1
title: A process that hangs
description: >-
  One process stops answering and never exits. Its readiness probe takes it out of the Service,
  but only a liveness probe gives its place back.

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

# The load needs 32 slots. Four Pods have 40, and three have 30.
traffic: {requestsPerSecond: 32, requestSeconds: 1, podConcurrency: 10, queueTimeoutSeconds: 2}

script:
  - {at: 10, event: {podHangs: api}}
until: 150

tracks:
  - name: No liveness probe
  - name: With one
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                livenessProbe:
                  httpGet: {path: /healthz, port: 8080}
                  initialDelaySeconds: 10
                  periodSeconds: 10

lesson:
  question: What is a liveness probe for?
  chapters:
    - title: No Pod to spare
      view: traffic
      text: >-
        The load needs all {replicas|Pod}. Soon one process will stop answering, without exiting.
      when: podsForLoad = replicas
    - title: Out of the Service, and still counted
      from: podUnready
      track: No liveness probe
      text: >-
        Readiness takes the Pod out, which leaves {serving} serving. The ReplicaSet still counts
        {pods|Pod}, so it replaces nothing.
      when: readinessProbe != none
    - title: Liveness steps in
      from: stopBegan
      track: With one
      text: >-
        The kubelet stops the container. A hung process ignores SIGTERM, so this takes the whole
        grace period of {grace}.
    - title: Back to full strength
      from: podReady
      track: With one
      text: >-
        The same Pod serves again, with a fresh process. On the left, {serving of No liveness probe}
        still do the work of {replicas}.
      when: serving of No liveness probe < replicas and readinessProbe != none
  predict:
    - ask: >-
        One process has hung, and there is no liveness probe. Will Kubernetes ever do anything to
        revive it?
      before: podUnready
      track: No liveness probe
      answer: restarts > 0
      why: >-
        A ReplicaSet replaces Pods that are gone, and the kubelet restarts containers that exit. A
        hung process is neither.
      when: livenessProbe = none
  remember:
    - Readiness keeps requests away from a stuck process. Only liveness restarts it.
    - text: >-
        {restarts of With one|restart} brought the harm down from
        {requestsHarmed of No liveness probe|request} to {requestsHarmed of With one}.
      when:
        - requestsHarmed of With one < requestsHarmed of No liveness probe
        - livenessProbe of No liveness probe = none
