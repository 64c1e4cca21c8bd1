format: 1
title: The sidecar that stops first
description: >-
  The shop reaches its database through a proxy in the same Pod. Stop that Pod with the proxy as an
  ordinary container, and as a native sidecar.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: shop
    spec:
      selector: {app: shop}
      ports: [{port: 80, targetPort: 8080}]

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 2
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
            - name: shop
              image: shop:v1
              ports: [{containerPort: 8080}]
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1
            - name: proxy
              image: db-proxy:v3

images:
  shop:v1: {startSeconds: 20, drainSeconds: 12, needs: [proxy]}
  shop:v2: {startSeconds: 20, drainSeconds: 12, needs: [proxy]}
  db-proxy:v3: {startSeconds: 2, drainSeconds: 2}

traffic: {requestsPerSecond: 4, requestSeconds: 10, endpointLagSeconds: 0}

script:
  - {at: 5, run: "kubectl set image deployment/shop shop=shop:v2"}

tracks:
  - name: Ordinary container

  - name: Native sidecar
    patch:
      spec:
        template:
          spec:
            initContainers:
              - name: proxy
                image: db-proxy:v3
                restartPolicy: Always
            containers:
              - name: proxy
                $patch: delete

lesson:
  question: In which order do a Pod's containers stop?
  chapters:
    - title: Each Pod runs the shop and a proxy
      tracks: [Ordinary container]
      text: >-
        The proxy is a **sidecar**, a helper beside the main program. Every request needs it to
        reach the database.
      show: [deployment, nodes, service, containers]
      highlight: [pods]
    - title: Both containers are told to stop at once
      from: {event: podDeleted, of: v1, after: 1}
      text: >-
        Both are listed under `containers`, so both get **SIGTERM**. The shop needs {drain v1} to
        finish its requests.
      highlight: [pods v1 terminating]
      labels:
        - {on: pods v1 terminating, text: Both get SIGTERM}
      when: preStop v1 = 0 s and terminating > 0 and requestRate > 0
    - title: The proxy exits first, and the requests are cut
      from: {event: podDeleted, of: v1, after: 3}
      text: >-
        The shop is still running, but it has lost its database. That costs
        {harmedSoFar|request}.
      highlight: [pods v1 terminating, service]
      labels:
        - {on: pods v1 terminating, text: No proxy, note: shop still running}
      when: harmedSoFar > 0 and terminating > 0 and drain v1 > 3 s and grace v1 > 3 s
    - title: A native sidecar waits for the shop
      from: {event: podDeleted, of: v1, after: 8}
      tracks: [Ordinary container, Native sidecar]
      track: Native sidecar
      text: >-
        On the right, the proxy is under `initContainers`, with `restartPolicy: Always`. It starts
        first and stops last.
      highlight: [pods v1 terminating]
      labels:
        - {on: pods v1 terminating, text: Proxy still running}
      when: terminating > 0 and drain v1 > 8 s and grace v1 > 8 s
      notes: >-
        Native sidecars are on by default since Kubernetes 1.29. Before that, the proxy needed a
        preStop hook that outlasts the shop's shutdown.
    - title: The proxy stops once the shop has exited
      from: {event: containerExited, of: v1, after: 1}
      track: Native sidecar
      text: >-
        Only now does it get SIGTERM, with no request left to cut. Both must stop within the same
        grace period of {grace v1}.
      highlight: [pods v1 terminating of Native sidecar]
      labels:
        - {on: pods v1 terminating, text: Proxy stopping, note: shop has exited}
      when: harmedSoFar = 0 and terminating > 0 and grace v1 > preStop v1 + drain v1
      notes: Several native sidecars stop one at a time, in the reverse of their order.
    - title: Every old Pod on the left lost requests
      from: end
      view: traffic
      show: [requests]
      text: >-
        The ordinary container cut {requestsCut of Ordinary container|request} in one rollout. The
        native sidecar cut none.
      highlight: []
      when:
        - requestsCut of Ordinary container > 0 and requestsHarmed of Native sidecar = 0
        - outcome = complete
  predict:
    - ask: The proxy has no work of its own to finish. What happens to the shop's requests?
      before: {event: podDeleted, of: v1, after: 3}
      track: Ordinary container
      answer: They are cut
      wrong: [They finish, They move to another Pod]
      why: The kubelet does not know that the shop needs the proxy.
      when: requestsCut > 0 and retries = 0 and drain v1 > 3 s
  remember:
    - Ordinary containers stop **at the same time**.
    - Make a helper a **native sidecar**, so that it stops last.
