format: 1
title: A stalled release and its undo
description: >-
  v2 rolls out well, and v3 never becomes Ready. See what Kubernetes does about that, and what is
  left to you.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: 4, memory: 16Gi}

objects:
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
  api:v3: {startSeconds: 10, drainSeconds: 4, fault: neverReady} # it runs, and never serves

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - at: 6
    run: kubectl annotate deployment/api kubernetes.io/change-cause='ship v2' --overwrite
  - {at: 60, run: "kubectl set image deployment/api api=api:v3"}
  - at: 61
    run: kubectl annotate deployment/api kubernetes.io/change-cause='ship v3' --overwrite
  - {at: 70, run: "kubectl rollout status deployment/api --watch=false"}
  # By now the progress deadline, 600 s by default, has passed.
  - {at: 700, run: "kubectl rollout status deployment/api --watch=false"}
  - {at: 701, run: "kubectl rollout history deployment/api"}
  - {at: 710, run: "kubectl rollout undo deployment/api"}
  - {at: 720, run: "kubectl rollout history deployment/api"}
  - {at: 721, run: "kubectl rollout status deployment/api --watch=false"}

tracks:
  - name: RollingUpdate

lesson:
  question: What happens when a release is broken?
  chapters:
    - title: v2 has rolled out, and {ready|Pod is|Pods are} serving
      from: {event: podGone, of: v1, occurrence: last, after: 5}
      text: The v1 ReplicaSet is kept, with no Pods. The next release has a bug.
      show: [deployment, bounds, replicaSets, nodes, service]
      highlight: []
      when: ready v2 = replicas and replicaSets = 2 and fault v3 != none
    - title: The first v3 Pod runs, but never becomes Ready
      from: {event: podBound, of: v3, after: 30}
      text: >-
        It fails its **readiness probe**, the check that it can serve. So the Service sends it no
        requests.
      highlight: [image, replicaSet v3, pods v3]
      when: fault v3 = neverReady and readinessProbe != none and ready v3 = 0
    - title: Two limits stop the rollout here
      from: {event: podBound, of: v3, after: 30}
      text: >-
        `maxSurge: {maxSurge}` allows no more than {ceiling|Pod}. `maxUnavailable: 0` lets no v2 Pod
        go until a v3 Pod is Ready.
      highlight: [bounds, pods]
      when: maxUnavailable = 0 and ready v3 = 0 and pods = ceiling
      notes: With the default of 25%, one of the four v2 Pods would already be gone.
    - title: The deadline does not roll anything back
      from: deadlineExceeded
      text: >-
        After {deadline} with no progress, the Deployment only reports `ProgressDeadlineExceeded`.
        Its image is still {image}.
      highlight: [deployment, image]
      when: version = v3 and ready v2 > 0
      notes: "`kubectl rollout status` now fails. A pipeline can watch for that, and undo."
    - title: Each release is kept as a revision
      from: {event: deadlineExceeded, after: 45}
      view: history
      show: [path]
      text: >-
        A **revision** is a saved Pod template, with its image and a number. `kubectl rollout undo`
        goes back to the one before.
      highlight: []
      when: version = v3 and replicaSets > 1
    - title: You undo, and v2 becomes revision {revision}
      from: {event: templateChanged, occurrence: 3, after: 1}
      text: The Deployment takes the v2 template back, and gives it the next number.
      highlight: [replicaSet v2]
      when: version = v2 and replicaSets = 3
      notes: The history now reads {history}. A second undo would go back to the broken v3.
    - title: Only the v3 Pod has to stop
      from: {event: templateChanged, occurrence: 3, after: 1}
      view: cluster
      show: [deployment, bounds, replicaSets, nodes, service]
      text: >-
        The v2 Pods served all along, so this undo is instant. After a finished rollout, they would
        have to start again.
      highlight: [image, replicaSet v3, pods v3, service]
      when: ready v2 = replicas and terminating v3 = 1 and fewestReady = replicas
  predict:
    - ask: After {deadline} with no progress, will Kubernetes roll back by itself?
      before: deadlineExceeded
      answer: No
      why: The deadline only changes the Deployment's status.
      when: version = v3
    - ask: You undo, back to v2. Which revision will be the current one?
      before: {event: templateChanged, occurrence: 3}
      answer: Revision 4
      wrong: [Revision 2, Revision 3]
      why: The template that you go back to takes the next number.
      when: replicaSets = 3
  remember:
    - text: A stalled rollout need not be an outage. The old Pods keep serving.
      when: downtime = 0 and fault v3 != none and fault v3 != errors and readinessProbe != none
    - Kubernetes never rolls back by itself. You run `kubectl rollout undo`.
    - Undo reuses the old ReplicaSet, under a new revision number.
