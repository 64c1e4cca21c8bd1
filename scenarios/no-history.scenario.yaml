format: 1
title: Undo needs history
description: >-
  A revision is an old ReplicaSet kept at zero Pods. With revisionHistoryLimit 0 it is deleted
  when the rollout completes, and undo has nothing to go back to.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      revisionHistoryLimit: 10 # the default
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

# A manifest cannot say how long its program takes to start and to stop.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 55, run: "kubectl rollout history deployment/api"}
  - {at: 60, run: "kubectl rollout undo deployment/api"}

tracks:
  - name: History limit 10
  - name: History limit 0
    patch: {spec: {revisionHistoryLimit: 0}}

lesson:
  question: Where does kubectl rollout undo find the old version?
  chapters:
    - title: History is old ReplicaSets
      view: pods
      text: >-
        A revision is stored nowhere but in its ReplicaSet. The left side keeps up to {historyLimit}
        old ones, and the right {historyLimit of History limit 0}.
    - title: The way back is deleted
      from: replicaSetDeleted
      track: History limit 0
      view: history
      text: >-
        The history is trimmed as soon as the rollout completes. v1's template goes with its
        ReplicaSet.
      when: version = v1
    - title: Undo is a rollout
      from: {event: templateChanged, occurrence: 2}
      track: History limit 10
      view: history
      text: >-
        You may hear that undo is instant and keeps the old revision number. v1 comes back as
        revision {revision}, with {ready v1} of its {replicas|Pod} Ready. It takes {rollbackTime}.
      when:
        - ready v1 < replicas and strategy = RollingUpdate and readinessProbe != none
        - start > 0 s
    - title: Nothing to go back to
      from: {event: command, occurrence: 3}
      track: History limit 0
      view: history
      text: >-
        Here the same command fails. The only way back is to apply the old manifest, if you still
        have it.
      when: replicaSets = 1 and failedCommandsSoFar > 0
    - title: Back, Pod by Pod
      from: {event: podReady, of: v1}
      track: History limit 10
      view: pods
      text: >-
        These are new v1 Pods. They start, and replace v2, within the same bounds as any release.
      when: strategy = RollingUpdate and ready v2 > 0
  predict:
    - ask: You undo where the history was kept. How long until v2 gets no more requests?
      before: {event: command, occurrence: 3}
      track: History limit 10
      answer: rollbackTime
      wrong: [0 s, drain, start]
      why:
        text: The old ReplicaSet was kept, but none of its Pods. They must all be started again.
        when: ready v1 = 0
      when: ready v2 > 0
  remember:
    - Undo copies a template from an old ReplicaSet. With revisionHistoryLimit 0 there is none.
    - text: >-
        Going back took {rollbackTime of History limit 10}, and going forward had taken
        {releaseTime of History limit 10}. The history now reads {history of History limit 10}.
      when: rollbackTime of History limit 10 > 0 s
