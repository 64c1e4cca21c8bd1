format: 1
title: A longer sleep did not help

nodes:
  - name: node
    count: 3
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: tickets
    spec:
      type: LoadBalancer
      selector: {app: tickets}
      ports:
        - {port: 80, targetPort: 8080}

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: tickets
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 2, maxUnavailable: 0}
      selector:
        matchLabels: {app: tickets}
      template:
        metadata:
          labels: {app: tickets}
        spec:
          containers:
            - name: tickets
              image: tickets:v1
              resources:
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1
              lifecycle:
                preStop:
                  sleep: {seconds: 20}

images:
  tickets:v1: {startSeconds: 8, drainSeconds: 4}
  tickets:v2: {startSeconds: 8, drainSeconds: 4}

traffic: {requestsPerSecond: 20, requestSeconds: 0.5, registrationSeconds: 40, endpointLagSeconds: 5}

# The load balancer's controller sets this condition on Pods that ask for it.
gates:
  example.com/in-load-balancer: registered

script:
  - {at: 5, run: "kubectl set image deployment/tickets tickets=tickets:v2"}
