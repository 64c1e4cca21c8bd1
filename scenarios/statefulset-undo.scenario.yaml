format: 1
title: The StatefulSet that undo does not rescue
description: >-
  The new Pod never becomes Ready. Undo brings the old template back, but the controller goes on
  waiting for the broken Pod until someone deletes it.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 16Gi}

objects:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 3
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
            - name: db
              image: db:v1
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
              requests: {storage: 50Gi}

  - apiVersion: v1
    kind: Service
    metadata:
      name: db
    spec:
      clusterIP: None
      selector: {app: db}
      ports: [{port: 8080}]

images:
  db:v1: {startSeconds: 10, drainSeconds: 4}
  db:v2: {startSeconds: 10, drainSeconds: 4, fault: neverReady}

script:
  - {at: 5, run: "kubectl set image statefulset/db db=db:v2"}
  - {at: 50, run: "kubectl rollout undo statefulset/db"}

tracks:
  - name: OrderedReady
    script:
      - {at: 5, run: "kubectl set image statefulset/db db=db:v2"}
      - {at: 50, run: "kubectl rollout undo statefulset/db"}
      - {at: 110, run: "kubectl delete pod db-2"}

  - name: Parallel
    patch:
      spec: {podManagementPolicy: Parallel}

lesson:
  question: Why does undo not rescue a StatefulSet?
  chapters:
    - title: The database runs v1
      tracks: [OrderedReady]
      text: By default a StatefulSet is **OrderedReady**. It does nothing while one Pod is not Ready.
      show: [deployment, nodes, service]
      highlight: []
    - title: "{pod} gets v2, and never becomes Ready"
      from: {event: podCreated, of: v2, after: 25}
      text: The update stops there, which protects the other Pods. No deadline reports it.
      highlight: [pods v2]
      when: starting v2 = 1
    - title: You undo, and nothing happens
      from: {event: templateChanged, occurrence: 2, after: 7}
      text: The template is v1 again. But before it replaces any Pod, the controller waits for this one.
      highlight: [image, pods v2]
      when: starting v2 = 1
    - title: Under Parallel, the same undo works
      from: {event: templateChanged, occurrence: 2, after: 30}
      tracks: []
      text: That policy waits for no Pod first, so the broken one is replaced. The policy cannot be changed once the StatefulSet exists.
      highlight: [pods]
      when: pods v2 of Parallel = 0 and pods v2 of OrderedReady = 1
    - title: You delete the broken Pod
      from: {event: podDeleted, of: v2, after: 2}
      tracks: [OrderedReady]
      text: Undo first. Otherwise its replacement is v2 again.
      highlight: [pods terminating]
    - title: It comes back as v1, with its disk
      from: {event: podReady, of: v1}
      text: Only the template went back. Whatever the bad release wrote to the disk is still there.
      highlight: []
  predict:
    - ask: You run `rollout undo`. What happens to the broken Pod?
      before: {event: templateChanged, occurrence: 2, after: 7}
      track: OrderedReady
      answer: It stays as it is
      wrong: [It is replaced by v1, It is restarted, All the Pods are replaced]
      why: The controller waits for every Pod to be Ready before it looks for one to replace.
  remember:
    - To roll back a stuck StatefulSet, undo and then delete the broken Pod.
    - A StatefulSet has no progress deadline, so give `rollout status` a `--timeout`.
