format: 1
title: Undo and the revision history
description: >-
  You release v2 and then undo it, with revisionHistoryLimit at 10 and at 0. See where the old
  version is kept, and how it comes back.

nodes:
  - name: node
    count: 2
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

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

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
    - title: v2 has rolled out, and the old ReplicaSet stays
      from: {event: podGone, of: v1, occurrence: last, after: 1}
      tracks: [History limit 10]
      text: >-
        It has no Pods, but it still holds the Pod template of v1. Such a saved template is a
        **revision**.
      show: [deployment, replicaSets, nodes, service]
      highlight: [replicaSet v1]
      labels:
        - {on: replicaSet v1, text: Kept for undo}
      when: replicaSets = 2 and pods v1 = 0
    - title: "`revisionHistoryLimit` sets how many are kept"
      from: {event: podGone, of: v1, occurrence: last, after: 3}
      tracks: []
      text: >-
        The left side keeps up to {historyLimit}. On the right the limit is 0, so the v1 ReplicaSet
        has been deleted.
      highlight: [deployment, replicaSet v1 of History limit 10]
      when:
        - replicaSets = 2 and historyLimit of History limit 0 = 0
        - replicaSets of History limit 0 = 1
    - title: With no history, undo fails
      from: {event: command, occurrence: 3}
      tracks: [History limit 0]
      view: history
      show: [commands]
      text: >-
        The old template was stored nowhere else. You have to apply the old manifest, if you still
        have it.
      highlight: []
      when: replicaSets = 1 and failedCommandsSoFar > 0
    - title: With history, undo starts another rollout
      from: {event: templateChanged, occurrence: 2, after: 3}
      tracks: [History limit 10]
      view: cluster
      show: [deployment, replicaSets, nodes, service]
      text: >-
        It copies the old template back into the Deployment. The v1 ReplicaSet grows again, while v2
        still serves.
      highlight: [image, replicaSet v1, pods v1]
      when: ready v2 > 0 and starting v1 > 0
    - title: Going back takes {rollbackTime}
      from: {event: podGone, of: v2, occurrence: last}
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod. The undo replaces them in rounds, within the same limits as the
        release.
      highlight: []
      when: strategy = RollingUpdate and rollbackTime > 0 s and replicas > maxSurge
    - title: v1 comes back as revision {revision}
      from: end
      view: history
      show: [path]
      text: A revision that is used again takes the next number. The history now reads {history}.
      when: version = v1 and revision = 3
  predict:
    - ask: You run `kubectl rollout undo` on the right. What happens?
      before: {event: command, occurrence: 3}
      track: History limit 0
      answer: The command fails
      wrong: [v1 comes back from the registry, v1 comes back from the nodes]
      why: Undo reads the old template from the old ReplicaSet.
      when: failedCommands > 0 and replicaSets = 1
    - ask: The release took {releaseTime}. How long until the undo has replaced v2?
      before: {event: podGone, of: v2, occurrence: last}
      track: History limit 10
      answer: rollbackTime
      wrong: [drain, start]
      why: The ReplicaSet was kept, but none of its Pods. They must all start again.
      when: rollbackTime > start
  remember:
    - Undo needs the old ReplicaSet, so keep some history.
    - Undo is a full rollout, under a new revision number.
