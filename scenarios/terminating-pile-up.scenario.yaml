format: 1
title: Pods that are slow to stop
description: >-
  These Pods start in seconds, and take a minute and a half to shut down. Count how many exist
  during a rollout.

nodes:
  - name: node
    count: 3
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 6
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
          terminationGracePeriodSeconds: 120 # long enough for the shutdown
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

# Each Pod finishes long requests before it exits.
images:
  api:v1: {startSeconds: 10, drainSeconds: 90}
  api:v2: {startSeconds: 10, drainSeconds: 90}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}

tracks:
  - name: Slow drain

lesson:
  question: How many Pods exist during a rollout?
  chapters:
    - title: These Pods start quickly and stop slowly
      text: Each starts in {start}. When it is told to stop, it needs {drain} to finish its work.
      show: [deployment, bounds, replicaSets, nodes, service]
      highlight: []
      when: drain > start and grace >= drain
    - title: The rollout adds one Pod, and reaches its limit
      from: {event: podBound, of: v2, after: 3}
      text: "{replicas|replica} and `maxSurge: {maxSurge}` allow {ceiling|Pod}."
      highlight: [bounds, replicaSet v2, pods v2]
      when: maxSurge = 1 and pods = ceiling
    - title: A terminating Pod does not count
      from: {event: podDeleted, after: 3}
      text: >-
        The old Pod still runs, but its ReplicaSet no longer counts it. So the next new Pod is
        created at once.
      highlight: [bounds, pods v1 terminating, pods v2 starting]
      labels:
        - {on: pods v1 terminating, text: Still running, note: "for up to {drain v1}"}
      when: terminating > 0 and pods > ceiling and grace >= drain
    - title: The limit is {ceiling}, and {pods|Pod} exist
      from: {event: podDeleted, occurrence: last, after: 3}
      text: >-
        The rollout is complete before the first old Pod has exited. {terminating|Pod is|Pods are}
        still terminating.
      highlight: [bounds, pods]
      when: pods > ceiling and terminating = replicas and ready v2 = replicas
      notes: "`kubectl rollout status` reports success here, while every old Pod is still running."
    - title: Each old Pod holds its room until it exits
      from: {event: podGone, occurrence: last}
      view: pods
      show: [lives]
      text: >-
        Each bar is one Pod, hatched while it terminates. For a while, the nodes needed CPU and
        memory for {peakPods|Pod}.
      highlight: []
      when: peakPods > ceiling
  predict:
    - ask: The limit is {ceiling|Pod}. How many Pods will exist at the peak?
      before: podDeleted
      answer: {text: "{peakPods|Pod}"}
      wrong: ["{ceiling|Pod}", "{ceiling + 1|Pod}"]
      why: Watch what happens to the old Pods once they are told to stop.
      when: peakPods > ceiling + 1
  remember:
    - "`maxSurge` does not count terminating Pods."
    - The slower Pods stop, the more spare room a rollout needs.
