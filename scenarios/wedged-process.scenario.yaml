format: 1
title: A process that hangs
description: >-
  One process stops answering, and never exits. See what Kubernetes does about it, without a
  liveness probe and with one.

nodes:
  - name: node
    count: 2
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
  question: What happens when a process hangs?
  chapters:
    - title: The traffic needs all {replicas|Pod}
      tracks: [No liveness probe]
      text: Each has a readiness probe, which checks that it can serve.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when: podsForLoad = replicas and readinessProbe != none
    - title: One process hangs, and its Pod leaves the Service
      from: {event: podUnready, after: 1}
      text: >-
        It stops answering, but does not exit. The readiness probe fails, so the Pod gets no more
        requests.
      highlight: [pods failing, service]
      when: readinessProbe != none
    - title: Nothing replaces it
      from: {event: podUnready, after: 25}
      text: >-
        The ReplicaSet wants {replicas|Pod} and has {pods}, Ready or not. The other {serving} are
        left with more than they can handle.
      highlight: [replicaSet, pods failing, service]
      when: readinessProbe != none and podsForLoad > serving and queued > 0
    - title: A failed liveness probe gets the container killed
      from: {event: stopBegan, after: 5}
      tracks: [No liveness probe, With one]
      track: With one
      text: >-
        On the right, it failed {livenessFailureThreshold|time} in a row. A hung process ignores the
        request to stop, so it is killed after {grace}.
      highlight: [pods failing of With one]
      labels:
        - {on: pods failing, text: Liveness probe failed}
      when: livenessProbe != none
      notes: The request is SIGTERM, and the wait is terminationGracePeriodSeconds.
    - title: The same Pod serves again, with a new process
      from: {event: podReady, after: 1}
      track: With one
      text: >-
        The right side is back to {serving|Pod}. On the left, the hung Pod will stay until someone
        deletes it.
      highlight: [pods, service]
      when:
        - serving of No liveness probe < replicas and serving = replicas
        - livenessProbe of No liveness probe = none
    - title: One restart ends the errors
      from: end
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. Without a liveness probe, {requestsHarmed of No liveness probe} have
        failed or been cut off, against {requestsHarmed of With one} with it.
      highlight: []
      when:
        - requestsHarmed of With one < requestsHarmed of No liveness probe
        - livenessProbe of No liveness probe = none and restarts of With one = 1
  predict:
    - ask: The Pod is not Ready, and there is no liveness probe. What will Kubernetes do?
      before: {event: podUnready, after: 25}
      track: No liveness probe
      answer: Nothing
      wrong: [Create another Pod, Restart the container]
      why: >-
        It replaces Pods that are gone, and restarts containers that exit. A hung process is
        neither.
      when: livenessProbe = none
  remember:
    - "**Readiness** keeps requests away from a hung process."
    - Only **liveness** restarts it.
