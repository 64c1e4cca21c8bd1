format: 1
title: Six desired, four ready
description: >-
  Four clusters each have two Pods that are not Ready. Find each cause with get, describe and logs.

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
  question: Two Pods are not Ready. How do you find out why?
  chapters:
    - title: "{replicas|Pod} are desired, and only {ready} are Ready"
      from: command
      tracks: [No CPU]
      view: history
      show: [commands]
      text: >-
        Begin with `kubectl get pods`, and read STATUS. **Pending** means that the Pod has no node
        yet.
      when: pending > 0 and ready > 1
    - title: "`describe` gives the reason"
      from: {event: command, occurrence: 2}
      text: Read the events at the bottom. No node has enough free CPU for this Pod.
      when: failedCommandsSoFar = 0 and pending > 0 and free cpu < podRequest cpu
    - title: A Pod can be Pending beside an empty node
      from: {event: command, occurrence: 2, after: 1}
      tracks: [Tainted node]
      view: cluster
      show: [deployment, scheduler, nodes, resources, service]
      text: >-
        In this second cluster, one node has room. But it has a **taint**, which keeps out Pods that
        do not tolerate it.
      highlight: [scheduler, pods pending, node batch]
      when: pending > 0 and free cpu >= podRequest cpu
    - title: "`ImagePullBackOff`: a node, but no image"
      from: {event: command, occurrence: 3, after: 2}
      tracks: [Cannot pull]
      show: [deployment, replicaSets, nodes, service]
      text: >-
        In the third cluster, the nodes cannot download {image}. Check the image's name, its tag and
        the registry's credentials.
      highlight: [image, pods v2]
      when: cause = imagePull
    - title: "`CrashLoopBackOff`: it ran, and died"
      from: {event: command, occurrence: 3, after: 3}
      tracks: [Out of memory]
      text: >-
        In the fourth, v2 goes over its memory limit, and is killed. `describe` calls that
        `OOMKilled`.
      highlight: [pods v2]
      labels:
        - {on: pods v2, text: "Last exit: OOMKilled"}
      when: fault v2 = oom and restartsSoFar > 0
    - title: "`logs` helps only if the container has run"
      from: {event: command, occurrence: 4}
      view: history
      show: [commands]
      text: >-
        `--previous` shows the run that died. In the other three clusters, there is no log to read.
      when: fault v2 = oom and failedCommandsSoFar = 0 and restartsSoFar > 0
    - title: More replicas fix none of these causes
      from: {event: command, occurrence: 4, after: 15}
      tracks: [No CPU]
      view: cluster
      show: [deployment, scheduler, nodes, resources, service]
      text: >-
        The first cluster now wants {replicas|Pod}, and still has {ready} Ready. The new Pods meet
        the same full nodes.
      highlight: [deployment, scheduler, pods pending]
      when: pending > 0 and starting = 0 and replicas > 6
  predict:
    - ask: >-
        In the first cluster, {ready|Pod is|Pods are} Ready. Someone scales to 12. How many are
        Ready then?
      before: {event: command, occurrence: 4}
      track: No CPU
      answer: ready
      wrong: [replicas, replicas - pending, pods]
      why: Asking for more Pods adds no CPU.
      when: pending > 0 and starting = 0 and pods < replicas
  remember:
    - "`get` shows how far a Pod came, and `describe` shows why it stopped."
    - "`logs` helps only once the container has run."
    - Find the cause before you scale.
