nodes:
  - {name: node-1, allocatable: {cpu: 4, memory: 8Gi, nvidia.com/gpu: 2}}
objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {MODE: fast}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {app: web}}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - name: web
            image: web:v1
            ports: [{containerPort: 8080, name: http}]
            env: [{name: A, value: b}, {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: MODE}}}]
            resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 512Mi}}
            readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 5}
  - apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec: {hard: {pods: "4", requests.cpu: "40", limits.memory: 8Gi}}
