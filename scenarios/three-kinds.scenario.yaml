format: 1
title: One change, three kinds
description: >-
  The same new image goes to a Deployment, a StatefulSet and a DaemonSet. Each controller replaces
  its Pods in its own way.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: app
    spec:
      selector: {app: app}
      ports: [{port: 80, targetPort: 8080}]

images:
  app:v1: {startSeconds: 10, drainSeconds: 6}
  app:v2: {startSeconds: 10, drainSeconds: 6}

tracks:
  - name: Deployment
    objects:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: app
        spec:
          replicas: 3
          selector:
            matchLabels: {app: app}
          template:
            metadata:
              labels: {app: app}
            spec:
              containers:
                - name: app
                  image: app:v1
                  readinessProbe:
                    httpGet: {path: /ready, port: 8080}
                    periodSeconds: 1
    script:
      - {at: 5, run: "kubectl set image deployment/app app=app:v2"}

  - name: StatefulSet
    objects:
      - apiVersion: apps/v1
        kind: StatefulSet
        metadata:
          name: app
        spec:
          replicas: 3
          serviceName: app
          selector:
            matchLabels: {app: app}
          template:
            metadata:
              labels: {app: app}
            spec:
              containers:
                - name: app
                  image: app:v1
                  volumeMounts: [{name: data, mountPath: /data}]
                  readinessProbe:
                    httpGet: {path: /ready, port: 8080}
                    periodSeconds: 1
          volumeClaimTemplates:
            - metadata:
                name: data
              spec:
                accessModes: [ReadWriteOnce]
                resources:
                  requests: {storage: 10Gi}
    script:
      - {at: 5, run: "kubectl set image statefulset/app app=app:v2"}

  - name: DaemonSet
    objects:
      - apiVersion: apps/v1
        kind: DaemonSet
        metadata:
          name: app
        spec:
          selector:
            matchLabels: {app: app}
          template:
            metadata:
              labels: {app: app}
            spec:
              containers:
                - name: app
                  image: app:v1
                  readinessProbe:
                    httpGet: {path: /ready, port: 8080}
                    periodSeconds: 1
    script:
      - {at: 5, run: "kubectl set image daemonset/app app=app:v2"}

lesson:
  question: How do the three kinds differ?
  chapters:
    - title: A Deployment's Pods are all alike
      tracks: [Deployment]
      text: Any of them can take a request, and any node with room will do.
      show: [deployment, replicaSets, nodes, service]
      highlight: []
    - title: A DaemonSet has one Pod on every node
      tracks: [DaemonSet]
      text: It has no replica count. Log collectors and drivers run this way.
      highlight: []
    - title: A StatefulSet's Pods are numbered
      tracks: [StatefulSet]
      text: Each has a name and a disk that outlive it. A database needs both.
      highlight: []
    - title: The image changes, and only the Deployment adds a Pod
      from: {event: templateChanged, track: Deployment, after: 3}
      tracks: []
      text: The other two stop an old Pod first. One needs its name and disk, the other its node.
      highlight: [pods starting, pods terminating]
      when: starting v2 of Deployment > 0 and terminating of StatefulSet > 0 and terminating of DaemonSet > 0
    - title: "{pod} comes back with its name and its disk"
      from: {event: podCreated, of: v2, track: StatefulSet, after: 3}
      tracks: [StatefulSet]
      text: A StatefulSet starts at the highest number. The next waits until this one is available.
      highlight: [pods v2]
      when: starting v2 = 1
    - title: The DaemonSet goes node by node
      from: {event: podCreated, of: v2, occurrence: 2, track: DaemonSet, after: 3}
      tracks: [DaemonSet]
      text: By default, one node at a time is without its Pod.
      highlight: [pods v2]
      when: maxUnavailable = 1 and starting v2 = 1
    - title: The Deployment is done first
      from: {event: rolloutComplete, track: Deployment, after: 8}
      tracks: []
      text: It starts a new Pod while an old one stops. The others wait for each Pod to go.
      highlight: []
      when: ready v2 of Deployment = 3 and ready v2 of StatefulSet < 3
  predict:
    - ask: Which of the StatefulSet's Pods is replaced first?
      before: {event: templateChanged, track: Deployment, after: 3}
      track: StatefulSet
      answer: The highest number
      wrong: [The lowest number, The oldest, Any of them]
      why: It updates in the reverse of the order in which it creates.
  remember:
    - A Deployment starts new Pods beside the old, under new names.
    - A StatefulSet replaces one Pod at a time, from the top, and each keeps its name and disk.
    - A DaemonSet replaces its Pods node by node.
