format: 1
title: Ready only with the lock
description: >-
  The program serves only while it holds a leader lock, and lets go when it exits. The new Pod waits
  for the old one's lock, and the old one waits for the new Pod to be Ready.


nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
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

# startSeconds count from when the lock is won.
images:
  api:v1: {startSeconds: 10, drainSeconds: 4, exclusive: leader}
  api:v2: {startSeconds: 10, drainSeconds: 4, exclusive: leader}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: RollingUpdate

  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}

lesson:
  question: How can two healthy Pods wait for each other for ever?
  chapters:
    - title: Only the leader serves
      view: pods
      text: >-
        This program turns Ready only while it holds a lock, and it keeps the lock until it exits.
      when: readinessProbe != none
    - title: A circle of waiting
      from: {event: containerStarted, of: v2}
      track: RollingUpdate
      text: >-
        v2 waits for the lock. v1 holds the lock until it is stopped. And the rollout stops v1 only
        when v2 is available.
      when: ready v1 > 0 and maxUnavailable = 0 and readinessProbe != none and fault v2 = none
    - title: Recreate breaks the circle
      from: podGone
      track: Recreate
      text: v1 is stopped without waiting for anyone. Its exit frees the lock.
      when: strategy = Recreate
    - title: Nothing is broken, and nothing moves
      from: deadlineExceeded
      track: RollingUpdate
      text: >-
        No container has crashed, and there is room to spare. The only sign is a Pod that has run
        for {deadline} and is not Ready.
      when: cause = lock and restartsSoFar = 0 and fault v2 = none
  predict:
    - ask: v2 has no bug. Will the rolling update ever complete?
      before: templateChanged
      track: RollingUpdate
      answer: outcome = complete
      why:
        text: >-
          It completes only if the old Pod may go before the new one is Ready. maxUnavailable comes
          to {maxUnavailable} here.
        when: readinessProbe != none and replicas = 1
      when: fault v2 = none and strategy = RollingUpdate
  remember:
    - If being Ready needs something that the old Pod holds, the old Pod has to go first.
    - Use Recreate, or let a standby report Ready without the lock.
