format: 1
title: A canary by partition
description: >-
  A StatefulSet updates only the Pods from its partition up. One Pod tries the new version, and
  lowering the partition lets the others follow.

nodes:
  - name: node
    count: 4
    allocatable: {cpu: "4", memory: 16Gi}

objects:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 4
      serviceName: db
      updateStrategy:
        rollingUpdate: {partition: 3}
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
                tcpSocket: {port: 5432}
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
      ports: [{port: 5432}]

images:
  db:v1: {startSeconds: 10, drainSeconds: 4, port: 5432}
  db:v2: {startSeconds: 10, drainSeconds: 4, port: 5432}

script:
  - {at: 5, run: "kubectl set image statefulset/db db=db:v2"}
  - {at: 40, run: "kubectl delete pod db-0"}
  - at: 70
    run: >-
      kubectl patch statefulset/db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'

lesson:
  question: How do you try a new version on one Pod of a StatefulSet?
  chapters:
    - title: The partition is a line between the Pods
      text: An update replaces only those to its right, whose number is at least the `partition`.
      show: [deployment, bounds, nodes, service]
      highlight: [bounds]
    - title: The image changes, and {pod} is replaced
      from: {event: podCreated, of: v2, after: 3}
      text: It is the only Pod beyond the line.
      highlight: [pods v2, bounds]
      when: pods v2 = 1
    - title: The update stops at the partition
      from: {event: podReady, of: v2, after: 5}
      text: This is the **canary**. Watch it for as long as you like; no deadline runs.
      highlight: [pods v2, bounds]
      when: ready v2 = 1 and terminating = 0
    - title: A Pod below the line comes back as v1
      from: {event: podCreated, of: v1, after: 3}
      text: You delete {pod}. Its replacement gets the old template, so the canary does not spread.
      highlight: [pods starting, bounds]
      when: starting v1 = 1
    - title: You lower the partition
      from: {event: deploymentChanged, after: 2}
      text: The update goes on where it stopped, with the next number down.
      highlight: [pods terminating, bounds]
      when: terminating v1 = 1
    - title: Every Pod runs v2, on the disk that it had
      from: rolloutComplete
      text: You could have stopped at any number on the way.
      highlight: []
  predict:
    - ask: You delete db-0. Which version does its replacement run?
      before: {event: podCreated, of: v1, after: 3}
      answer: {text: v1}
      wrong: [v2]
      why: A Pod below the partition is made from the last template that every Pod reached.
  remember:
    - Set the partition before you change the template.
    - Raising it again rolls no Pod back. Undo the template for that.
