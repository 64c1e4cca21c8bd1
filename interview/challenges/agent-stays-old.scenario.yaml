format: 1
title: The agent that stays old

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 16Gi}

objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      updateStrategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: agent}
      template:
        metadata:
          labels: {app: agent}
        spec:
          containers:
            - name: agent
              image: agent:v1
              ports: [{containerPort: 9100, hostPort: 9100}]
              readinessProbe:
                httpGet: {path: /ready, port: 9100}
                periodSeconds: 1

images:
  agent:v1: {startSeconds: 10, drainSeconds: 4}
  agent:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image daemonset/agent agent=agent:v2"}
