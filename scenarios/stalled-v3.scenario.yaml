format: 1
title: A stalled release and its undo
description: >-
  v2 rolls out well, and v3 never gets ready. The old Pods keep serving, the progress deadline
  only reports the stall, and someone has to undo it.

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
  question: Does Kubernetes roll back a broken release?
  chapters:
    - title: First, a good release
      view: pods
      text: v2 is a good release. That gives the history a good revision to go back to.
    - title: Then a broken one
      from: {event: templateChanged, occurrence: 2}
      text: >-
        v3 will run, and never pass its readiness probe. With maxUnavailable {maxUnavailable}, no v2
        Pod may go until it does.
      when: maxUnavailable = 0 and fault v3 = neverReady and readinessProbe != none and replicas > 0
    - title: The deadline passes
      from: deadlineExceeded
      text: >-
        You may hear that the progress deadline rolls back. {deadline} have passed, and the template
        still says {image}. Only a condition has changed.
    - title: You undo
      from: {event: templateChanged, occurrence: 3}
      view: history
      text: >-
        Undo copies v2's template back. Its ReplicaSet is used again, and still has
        {ready v2|Ready Pod}.
    - title: The history has a gap
      from: {event: command, occurrence: 9}
      text: >-
        It reads {history}. A ReplicaSet has one revision number, so on becoming the newest it gave
        up its old one.
  predict:
    - ask: >-
        v3 makes no progress, so the deadline will pass. Which image will the template name
        after it?
      before: deadlineExceeded
      answer: image
      wrong: [image v2, image v1]
      why: >-
        The deadline sets ProgressDeadlineExceeded, and makes kubectl rollout status fail. The
        controller goes on trying.
      when: version = v3
    - ask: The history reads {history}. What will it read after the undo?
      before: {event: templateChanged, occurrence: 3}
      answer: history
      why: The ReplicaSet that you return to takes the next number.
  remember:
    - >-
      Kubernetes never rolls back by itself. Have your pipeline watch kubectl rollout status, and
      undo when it fails.
    - text: >-
        A stalled rollout need not be an outage: at least {fewestReady|Pod was|Pods were} Ready
        throughout.
      when:
        - downtime = 0 and fault v3 != none and fault v3 != errors and readinessProbe != none
        - replicas > 0
