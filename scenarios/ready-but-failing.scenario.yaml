format: 1
title: Ready Pods and failed requests
description: >-
  A good release rolls out while requests arrive. Follow them as each old Pod shuts down, without a
  preStop hook and with one.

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

lesson:
  question: Can requests fail while every Pod is Ready?
  chapters:
    - title: A good release, with no Pod unavailable
      tracks: [No preStop]
      text: >-
        {requestRate} requests arrive each second. `maxUnavailable: 0` keeps {replicas|Pod} Ready
        throughout the rollout.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
      when: fault v2 = none and maxUnavailable = 0 and requestRate > 0
    - title: The old Pod stops before its requests do
      from: {event: podDeleted, after: 2}
      text: >-
        It gets **SIGTERM**, the signal to stop, and refuses new requests. But the Service keeps
        sending them for {endpointLag}.
      highlight: [pods v1 terminating, service]
      labels:
        - {on: pods v1 terminating, text: Refuses requests}
      when: endpointLag > 2 s and preStop v1 = 0 s and harmedSoFar > 0
      notes: >-
        Each proxy and load balancer has to hear that the Pod has gone. This delay is the endpoint
        lag.
    - title: A `preStop` hook delays the signal
      from: {event: podDeleted, after: 2}
      tracks: [preStop of 5 s]
      text: >-
        Here the hook sleeps for {preStop v1}. The Pod is terminating, but still answers the
        requests that reach it.
      highlight: [pods v1 terminating, service]
      labels:
        - {on: pods v1 terminating, text: Still answers}
      when: preStop v1 > 2 s and endpointLag > 2 s and grace v1 >= preStop v1
    - title: By the time of SIGTERM, no requests arrive
      from: {event: sigterm, after: 1}
      text: The Service has stopped using the Pod. Now it can shut down safely.
      highlight: [pods v1 terminating, service]
      when: preStop v1 >= endpointLag and grace v1 >= preStop v1 and requestRate > 0
    - title: Without the hook, every round fails requests
      from: {event: rolloutComplete, after: 6}
      tracks: [No preStop, preStop of 5 s]
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests: {requestsHarmed} without the hook, and
        {requestsHarmed of preStop of 5 s} with it. Kubernetes calls both rollouts a success.
      highlight: []
      when:
        - requestsHarmed > requestsHarmed of preStop of 5 s and preStop = 0 s
        - outcome of preStop of 5 s = complete
    - title: Ready does not mean reachable
      from: end
      tracks: [Wrong targetPort]
      view: cluster
      show: [deployment, replicaSets, nodes, service]
      text: >-
        In this cluster, the Service sends to a port where nothing listens. Probes go straight to
        the Pod, so they all pass.
      highlight: [pods, service]
      when: serving = 0 and ready > 0 and readinessProbe != none
  predict:
    - ask: Will any request fail during this rollout?
      before: templateChanged
      track: No preStop
      answer: requestsHarmed > 0
      why:
        text: Some are sent to a Pod that is already shutting down.
        when: requestsHarmed > 0 and endpointLag > preStop v1 and downtime = 0 s
      when: fault v2 = none and requestRate > 0
  remember:
    - Add a `preStop` sleep, so that requests stop before the Pod does.
    - A probe tests the Pod, not the way to it.
