format: 1
title: A volume with one writer
description: >-
  A ReadWriteOnce volume attaches to one node at a time. The new Pod lands on another node and waits
  for the volume, which the old Pod keeps until the new one is Ready.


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
  question: Why does a rolling update hang on a Pod with a disk?
  chapters:
    - title: A Pod with a disk
      view: pods
      text: "The Pod's volume is ReadWriteOnce: it can be attached to one node at a time."
      when: replicas > 0
    - title: Each waits for the other
      from: volumeBusy
      track: RollingUpdate
      text: >-
        The new Pod is on {node}, and the volume is attached elsewhere. The old Pod will let go only
        once the new one is available.
      when: maxUnavailable = 0 and ready v1 > 0
    - title: Recreate lets go first
      from: podGone
      track: Recreate
      text: The old Pod has gone, so the volume is free for whichever node gets the new one.
      when: strategy = Recreate and pods v1 = 0
    - title: Stuck for good
      from: deadlineExceeded
      track: RollingUpdate
      text: >-
        After {deadline}, v1 still serves, so users have noticed nothing. kubectl describe pod shows
        the Multi-Attach error.
      when: ready v1 > 0 and cause = volume
  predict:
    - ask: The new Pod is about to be placed. How will the rolling update end?
      before: podBound
      track: RollingUpdate
      answer: outcome
      why:
        text: >-
          Everything hangs on the node. On the old Pod's node the volume can be shared; on another,
          the new Pod waits for it.
        when: maxUnavailable = 0 and fault v2 = none
      when: strategy = RollingUpdate
  remember:
    - A rolling update needs two Pods at once. A ReadWriteOnce volume allows that only on one node.
    - text: >-
        For a single writer, use Recreate and accept the gap. Here it was {downtime of Recreate}.
      when: strategy of Recreate = Recreate and downtime of Recreate > 0 s
