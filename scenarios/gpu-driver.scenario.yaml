format: 1
title: A GPU driver's DaemonSet
description: >-
  The GPU nodes each run a driver Pod. Without surge a node has none while it is replaced, and with
  surge it runs two.

nodes:
  - name: gpu
    count: 3
    labels: {accelerator: nvidia}
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 4}
  - name: cpu-1
    allocatable: {cpu: "16", memory: 64Gi}

objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: driver
    spec:
      selector:
        matchLabels: {app: driver}
      template:
        metadata:
          labels: {app: driver}
        spec:
          nodeSelector: {accelerator: nvidia}
          containers:
            - name: driver
              image: driver:v1
              readinessProbe:
                exec: {command: [nvidia-smi]}
                periodSeconds: 1

images:
  driver:v1: {startSeconds: 60, drainSeconds: 20}
  driver:v2: {startSeconds: 60, drainSeconds: 20}

script:
  - {at: 5, run: "kubectl set image daemonset/driver driver=driver:v2"}

tracks:
  - name: No surge

  - name: Surge
    patch:
      spec:
        updateStrategy:
          rollingUpdate: {maxSurge: 1, maxUnavailable: 0}

  - name: Surge, with a host port
    patch:
      spec:
        updateStrategy:
          rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
        template:
          spec:
            containers:
              - name: driver
                ports: [{containerPort: 9400, hostPort: 9400}]

lesson:
  question: Can a node keep its driver while the driver is updated?
  chapters:
    - title: Every GPU node runs one driver Pod
      tracks: [No surge]
      text: The DaemonSet's `nodeSelector` leaves the other node out.
      show: [deployment, nodes]
      highlight: []
      when: replicas < nodes
    - title: By default, the old Pod stops first
      from: {event: podCreated, of: v2, after: 20}
      text: This node has no working driver for {drain v1 + start}. `maxUnavailable` limits how many are like it.
      highlight: [pods v2]
      when: maxSurge = 0 and starting v2 = 1
    - title: With surge, the new Pod starts beside the old
      from: {event: podCreated, of: v2, track: No surge, after: 20}
      tracks: [Surge]
      track: Surge
      text: No node is ever without one. But for a while, two drivers share the node.
      highlight: [pods v2]
      when: maxSurge > 0 and starting v2 = 1 and ready = replicas
    - title: The old Pod goes once the new one is available
      from: {event: podDeleted, of: v1, after: 10}
      text: The next node begins at once.
      highlight: [pods terminating, pods starting]
      when: maxSurge > 0 and terminating = 1
    - title: If the two cannot share the node, surge deadlocks
      from: {event: podDeleted, of: v1, occurrence: 2, track: Surge, after: 10}
      tracks: ["Surge, with a host port"]
      track: Surge, with a host port
      text: The old Pod holds the host port until the new one is available, and the new one needs that port.
      highlight: [pods pending]
      when: pending v2 = 1
      notes: >-
        A real kernel driver cannot be loaded twice either. That is why such DaemonSets are updated
        without surge, usually under OnDelete and after a drain.
  predict:
    - ask: Suppose that the Pod had a host port. Would this surge still work?
      before: {event: podDeleted, of: v1, occurrence: 2, track: Surge, after: 10}
      track: Surge, with a host port
      answer: No
      why: The old Pod holds the port until the new one is available, and the new one needs it to start.
      when: pending v2 = 1
  remember:
    - A DaemonSet has either `maxSurge` or `maxUnavailable`, never both.
    - Surge needs a Pod that can run twice on one node.
