# What the kubectl fuzzer types at, 20 s in.
nodes:
  - {name: node, count: 2, allocatable: {cpu: 4, memory: 8Gi, nvidia.com/gpu: 2}}
objects:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {MODE: fast}}
  - &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {app: web}}
    spec:
      replicas: 3
      strategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 1}}
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:v1
              env: [{name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: MODE}}}]
              resources: {requests: {cpu: 500m}, limits: {nvidia.com/gpu: 1}}
              readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 5}
  - apiVersion: v1
    kind: Pod
    metadata: {name: tenant}
    spec: {nodeName: node-1, containers: [{name: tenant, image: tenant}]}
  - &service
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 2, selector: {matchLabels: {app: web}}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: "12"}}}
images:
  web:v1: {startSeconds: 5, drainSeconds: 25}
  web:v2: {fault: crash}
files:
  web.yaml: [*web, *service]
traffic: {requestsPerSecond: 1, requestSeconds: 2}
script:
  - {at: 1, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 40, run: "kubectl describe pods"}
  - {at: 41, run: "kubectl get all -o yaml"}
until: 90
