format: 1
title: A volume with one writer
description: >-
  A Pod keeps its data on a ReadWriteOnce volume. See what each strategy does when that Pod has to
  be replaced.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: data
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 10Gi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 1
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
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: data}

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: RollingUpdate

  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}

lesson:
  question: How do you update a Pod that has a disk?
  chapters:
    - title: This Pod keeps its data on a volume
      tracks: [RollingUpdate]
      text: >-
        The volume is a disk with the access mode `ReadWriteOnce`. It can be attached to only one
        node at a time.
      show: [deployment, replicaSets, nodes, service]
      highlight: [pods]
      labels:
        - {on: pods v1, text: Has the volume}
      when: replicas = 1
    - title: The new Pod lands on {node}, and cannot start
      from: {event: volumeBusy, after: 2}
      text: >-
        The volume is still attached to the other node. The new Pod reports a `Multi-Attach` error,
        and waits.
      highlight: [pods]
      labels:
        - {on: pods v1, text: Has the volume}
      when: ready v1 > 0 and ready v2 = 0
      notes: On the old Pod's node it would have started, so this fault seems to come and go.
    - title: Recreate stops the old Pod first
      from: {event: podDeleted, after: 3}
      tracks: [RollingUpdate, Recreate]
      track: Recreate
      text: It does not wait for a new Pod. The Service is down, but the volume will soon be free.
      highlight: [deployment of Recreate, pods of Recreate, service of Recreate]
      when: strategy = Recreate and ready = 0 and terminating > 0
    - title: The new Pod gets the volume, and serves
      from: {event: podReady, of: v2, after: 1}
      track: Recreate
      text: Recreate was down for {downtime}. On the left, the new Pod is still waiting.
      highlight: [pods, service]
      labels:
        - {on: pods v2, text: Has the volume}
      when: strategy = Recreate and ready v2 of RollingUpdate = 0 and pods v2 of RollingUpdate > 0
    - title: The rolling update waits for ever
      from: deadlineExceeded
      tracks: [RollingUpdate]
      text: >-
        The v2 Pod needs the volume to become Ready. The v1 Pod keeps it until the v2 Pod is Ready.
      highlight: [deployment, pods]
      labels:
        - {on: pods v1, text: Waits for v2 to be Ready}
        - {on: pods v2, text: Waits for the volume}
      when: ready v1 > 0 and cause = volume
      notes: Users notice nothing, because v1 still serves. `kubectl describe pod` shows the error.
  predict:
    - ask: Will the rolling update on the left ever finish?
      before: deadlineExceeded
      track: RollingUpdate
      answer: No
      why: With one replica, the defaults stop no old Pod until a new one is Ready.
      when: cause = volume and replicas = 1 and maxUnavailable = 0
  remember:
    - A rolling update runs old and new Pods **together**.
    - If only one Pod can have the volume, use `Recreate`.
