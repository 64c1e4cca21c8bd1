format: 1
title: 502s behind a load balancer
description: >-
  A cloud load balancer is slow to add a Pod, and takes a moment to drop one. Follow the requests
  that fail in each gap, and close both.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 2, memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: shop
    spec:
      type: LoadBalancer
      selector: {app: shop}
      ports:
        - {port: 80, targetPort: 8080}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 3
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
            - name: shop
              image: shop:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  shop:v1: {startSeconds: 6, drainSeconds: 4}
  shop:v2: {startSeconds: 6, drainSeconds: 4}

traffic:
  requestsPerSecond: 20
  requestSeconds: 0.5
  registrationSeconds: 30 # to add a Pod
  endpointLagSeconds: 4 # to drop one
gates:
  example.com/in-load-balancer: registered

script:
  - {at: 5, run: "kubectl set image deployment/shop shop=shop:v2"}

tracks:
  - name: Neither
  - name: preStop
    patch:
      spec:
        template:
          spec:
            containers:
              - name: shop
                lifecycle:
                  preStop:
                    sleep: {seconds: 7}
  - name: Gate
    patch:
      spec:
        template:
          spec:
            readinessGates:
              - conditionType: example.com/in-load-balancer
  - name: Gate and preStop
    patch:
      spec:
        template:
          spec:
            readinessGates:
              - conditionType: example.com/in-load-balancer
            containers:
              - name: shop
                lifecycle:
                  preStop:
                    sleep: {seconds: 7}

lesson:
  question: Why does a load balancer give 502s in a healthy rollout?
  chapters:
    - title: A load balancer keeps its own list of Pods
      tracks: [Neither]
      text: >-
        It takes {registration} to **register** a new Pod and check its health, and {endpointLag}
        to drop an old one.
      show: [deployment, replicaSets, nodes, service]
      highlight: [service]
      when: requestRate > 0
    - title: The new Pod is Ready, but gets no requests
      from: {event: podReady, of: v2, after: 2}
      text: >-
        The load balancer is still registering it. The Deployment does not know that, and has
        already stopped an old Pod.
      highlight: [pods v2 ready, pods v1 terminating]
      labels:
        - {on: pods v2 ready, text: Not registered yet}
      when: routed v2 = 0 and ready v2 > 0 and terminating v1 > 0
    - title: The rollout is complete, and every request fails
      from: {event: routeRemoved, of: v1, occurrence: last, after: 5}
      text: >-
        {ready|Pod is|Pods are} Ready. But the load balancer has dropped every old Pod, and has no
        new one yet.
      highlight: [pods, service]
      when: routed = 0 and ready v2 = replicas and ready > 0 and requestRate > 0
      notes: >-
        Clients typically see 503 while a load balancer has no Pod, and 502 when it sends to a Pod
        that has stopped.
    - title: A `preStop` sleep does not close this gap
      from: {event: routeRemoved, of: v1, occurrence: last, after: 5}
      tracks: [preStop]
      text: >-
        The load balancer drops a deleted Pod after {endpointLag}, however long that Pod keeps
        running.
      highlight: [pods, service]
      when: routed = 0 and ready > 0 and preStop v1 > 0 s and requestRate > 0
    - title: A readiness gate makes the rollout wait
      from: {event: containersReady, of: v2, after: 28}
      tracks: [Gate]
      text: >-
        A **readiness gate** is a condition that the load balancer's controller sets. Until then
        the new Pod is not Ready.
      highlight: [pods v2, service]
      when: ready v2 = 0 and starting v2 > 0 and routed v1 > 0 and gateDelay > 28 s
    - title: Now the old Pod goes, and a few requests fail
      from: {event: podDeleted, of: v1, after: 2}
      text: >-
        The new Pod is registered. But the old one has had SIGTERM, and is sent requests for
        {endpointLag} more: those get a 502.
      highlight: [pods v1 terminating, service]
      labels:
        - {on: pods v1 terminating, text: Refuses requests}
      when: routed v2 > 0 and endpointLag > 2 s and preStop v1 = 0 s and harmedSoFar > 0
    - title: This is the gap that `preStop` closes
      from: {event: podDeleted, of: v1, after: 2}
      tracks: [Gate and preStop]
      text: >-
        The hook sleeps for {preStop v1}, so the old Pod answers until the load balancer has
        dropped it.
      highlight: [pods v1 terminating, service]
      labels:
        - {on: pods v1 terminating, text: Still answers}
      when: preStop v1 >= endpointLag and grace v1 >= preStop v1 and endpointLag > 2 s and harmedSoFar = 0
    - title: It takes both to lose no request
      from: {event: rolloutComplete, track: Gate and preStop, after: 12}
      tracks: []
      track: Gate and preStop
      view: traffic
      show: [requests]
      text: >-
        Red is failed requests. The gate costs time: the rollout takes {duration} instead of
        {duration of Neither}.
      highlight: []
      when:
        - requestsHarmed = 0 and requestsHarmed of Gate > 0 and requestsHarmed of preStop > 0
        - duration > duration of Neither
  predict:
    - ask: The old Pods get a `preStop` sleep. Will every request succeed?
      before: {event: routeRemoved, of: v1, occurrence: last, after: 5}
      track: preStop
      answer: requestsHarmed = 0
      why:
        text: The sleep keeps an old Pod running, but does not keep it in the load balancer.
        when: requestsHarmed > 0 and registration > endpointLag
      when: fault v2 = none and requestRate > 0
  remember:
    - A readiness gate makes the rollout wait until the load balancer has the new Pod.
    - A `preStop` sleep keeps the old Pod answering until the load balancer has dropped it.
