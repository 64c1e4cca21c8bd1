format: 1
title: Six desired, four ready
description: >-
  The same two numbers have four different causes, and get, describe and logs tell them apart.
  Then someone scales to twelve, which cures none of them.


nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 6
      strategy:
        rollingUpdate: {maxSurge: 0, maxUnavailable: 2}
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
                requests: {cpu: "1", memory: 512Mi}
                limits: {memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

until: 70

tracks:
  - name: No CPU
    nodes:
      - name: node
        count: 2
        allocatable: {cpu: "2", memory: 8Gi}
    script:
      - {at: 20, run: "kubectl get pods"}
      - {at: 25, run: "kubectl describe pod api-6f8b4c7986-d2tkp"}
      - {at: 30, run: "kubectl logs api-6f8b4c7986-d2tkp"}
      - {at: 40, run: "kubectl scale deployment/api --replicas=12"}
      - {at: 60, run: "kubectl get deployment api"}

  - name: Tainted node
    nodes:
      - name: node
        count: 2
        allocatable: {cpu: "2", memory: 8Gi}
      - name: batch
        allocatable: {cpu: "2", memory: 8Gi}
        taints:
          - {key: team, value: batch, effect: NoSchedule}
    script:
      - {at: 20, run: "kubectl get pods"}
      - {at: 25, run: "kubectl describe pod api-6f8b4c7986-d2tkp"}
      - {at: 30, run: "kubectl logs api-6f8b4c7986-d2tkp"}
      - {at: 40, run: "kubectl scale deployment/api --replicas=12"}
      - {at: 60, run: "kubectl get deployment api"}

  - name: Cannot pull
    images:
      api:v1: {startSeconds: 10, drainSeconds: 4}
      api:v2: {startSeconds: 10, drainSeconds: 1, fault: imagePull}
    script:
      - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
      - {at: 20, run: "kubectl get pods"}
      - {at: 25, run: "kubectl describe pod api-648f6b4585-5krhn"}
      - {at: 30, run: "kubectl logs api-648f6b4585-5krhn"}
      - {at: 40, run: "kubectl scale deployment/api --replicas=12"}
      - {at: 60, run: "kubectl get deployment api"}

  - name: Out of memory
    images:
      api:v1: {startSeconds: 10, drainSeconds: 4}
      api:v2: {startSeconds: 10, drainSeconds: 1, fault: oom, faultAfterSeconds: 3}
    script:
      - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
      - {at: 20, run: "kubectl get pods"}
      - {at: 25, run: "kubectl describe pod api-648f6b4585-5krhn"}
      - {at: 30, run: "kubectl logs api-648f6b4585-5krhn --previous"}
      - {at: 40, run: "kubectl scale deployment/api --replicas=12"}
      - {at: 60, run: "kubectl get deployment api"}

lesson:
  question: Two Pods are not ready. How do you find out why?
  chapters:
    - title: Four clusters, one complaint
      view: pods
      text: >-
        In each track, some Pods are not Ready, or soon will not be. Three commands will tell the
        causes apart.
      when:
        - pending of No CPU > 0 and pending of Tainted node > 0 and replicas of Cannot pull > 0
        - replicas of Out of memory > 0 and fault v2 of Cannot pull != none
        - fault v2 of Out of memory != none
    - title: "get: how far did it come?"
      from: command
      track: No CPU
      view: history
      text: >-
        Read STATUS. Pending has no node. ImagePullBackOff has a node and no image. CrashLoopBackOff
        has run and died.
    - title: "describe: what stopped it?"
      from: {event: command, occurrence: 2}
      track: Tainted node
      view: history
      text: >-
        The events at the bottom give the scheduler's reason for each node. One has room, and a
        taint that these Pods do not tolerate.
      when: failedCommandsSoFar = 0 and pending > 0 and free cpu >= podRequest cpu
    - title: "logs: only if it ran"
      from: {event: command, occurrence: 4}
      track: Out of memory
      view: history
      text: >-
        --previous shows the run that died. A Pod that never started has no log, and OOMKilled is in
        describe, not in the log.
      when: fault v2 = oom and failedCommandsSoFar = 0 and restartsSoFar > 0
    - title: More replicas cure nothing
      from: {event: command, occurrence: 4}
      track: No CPU
      view: pods
      text: >-
        Someone scales to {replicas}. The new Pods come from the same templates, and meet the same
        cluster.
      when: pending > 0 and pods < replicas
  predict:
    - ask: >-
        In the first track, {ready} of {replicas|Pod} {ready?is|are} Ready. Someone now asks for
        more. How many will be Ready then?
      before: {event: command, occurrence: 4}
      track: No CPU
      answer: ready
      wrong: [replicas, replicas - pending, pods]
      why: Asking for more Pods adds no CPU.
      when: pending > 0 and starting = 0 and pods < replicas
  remember:
    - >-
      Ask in order: get for the stage, describe for the reason, and logs if the container ever ran.
    - text: >-
        Scaling cures no cause. Without CPU, {ready of No CPU} of {replicas of No CPU} are Ready.
        With the bad image, {ready of Cannot pull} are, all of them old.
      when:
        - ready v2 of Cannot pull = 0 and ready of No CPU < replicas of No CPU
        - fault v2 of Cannot pull = imagePull
