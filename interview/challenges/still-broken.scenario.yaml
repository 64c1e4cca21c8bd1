format: 1
title: Rolled back, and still broken

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 16Gi}

objects:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: queue
    spec:
      replicas: 3
      serviceName: queue
      selector:
        matchLabels: {app: queue}
      template:
        metadata:
          labels: {app: queue}
        spec:
          containers:
            - name: queue
              image: queue:v1
              volumeMounts: [{name: data, mountPath: /data}]
              readinessProbe:
                tcpSocket: {port: 5672}
                periodSeconds: 1
      volumeClaimTemplates:
        - metadata:
            name: data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests: {storage: 20Gi}

images:
  queue:v1: {startSeconds: 10, drainSeconds: 4, port: 5672}
  queue:v2: {startSeconds: 10, drainSeconds: 4, port: 5672, fault: crash, faultAfterSeconds: 2}

script:
  - {at: 5, run: "kubectl set image statefulset/queue queue=queue:v2"}
  - {at: 90, run: "kubectl rollout undo statefulset/queue"}
