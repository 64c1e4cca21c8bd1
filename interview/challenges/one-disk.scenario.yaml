format: 1
title: One disk, one writer

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: wiki-data
    spec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 10Gi}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: wiki
    spec:
      replicas: 1
      progressDeadlineSeconds: 120
      selector:
        matchLabels: {app: wiki}
      template:
        metadata:
          labels: {app: wiki}
        spec:
          volumes:
            - {name: data, persistentVolumeClaim: {claimName: wiki-data}}
          containers:
            - name: wiki
              image: wiki:v1
              resources:
                requests: {cpu: "3", memory: 2Gi}
              volumeMounts:
                - {name: data, mountPath: /data}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  wiki:v1: {startSeconds: 10, drainSeconds: 4}
  wiki:v2: {startSeconds: 10, drainSeconds: 4}

script:
  - {at: 5, run: "kubectl set image deployment/wiki wiki=wiki:v2"}
