format: 1
title: Ready, and failing requests
description: >-
  The gateway hears of a deleted Pod three seconds late, and by then the Pod has had SIGTERM. A
  preStop sleep covers the gap. A wrong targetPort fails everything, and no probe notices.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports:
        - {port: 80, targetPort: 8080}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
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
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {startSeconds: 10, drainSeconds: 4}
  api:v2: {startSeconds: 10, drainSeconds: 4}

traffic: {requestsPerSecond: 20, requestSeconds: 0.5, endpointLagSeconds: 3}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
until: 60

tracks:
  - name: No preStop
  - name: preStop of 5 s
    patch:
      spec:
        template:
          spec:
            containers:
              - name: api
                lifecycle:
                  preStop:
                    sleep: {seconds: 5}
  - name: Wrong targetPort
    objects:
      - apiVersion: v1
        kind: Service
        metadata:
          name: api
        spec:
          ports:
            - {port: 80, targetPort: 80} # the program listens on 8080

lesson:
  question: Why do requests fail while every Pod is Ready?
  chapters:
    - title: Ready is not the same as reachable
      track: Wrong targetPort
      view: traffic
      text: >-
        In the third track the Service sends to a port where nothing listens. The probe checks the
        right port, so every Pod is Ready.
      when: serving = 0 and ready > 0 and readinessProbe != none
    - title: A race at every deletion
      from: podDeleted
      track: No preStop
      text: >-
        The Pod gets SIGTERM and stops taking requests. The gateway learns of it {endpointLag} after
        the deletion, and sends it requests until then.
      when: endpointLag > preStop v1 and requestRate > 0
    - title: preStop waits for the news
      from: sigterm
      track: preStop of 5 s
      text: >-
        This Pod kept serving for {preStop v1} after its deletion. By the time SIGTERM came, nobody
        was calling it.
      when: preStop v1 >= endpointLag and grace v1 >= preStop v1 and requestRate > 0
    - title: Every rollout succeeds
      from: rolloutComplete
      track: No preStop
      text: Kubernetes reports nothing wrong in any track. Only the charts show the failed requests.
      when: harmedSoFar > 0 and ready v2 of preStop of 5 s > 0 and ready v2 of Wrong targetPort > 0
  predict:
    - ask: >-
        v2 is good, and maxUnavailable is {maxUnavailable}. With no preStop, will any request fail?
      before: templateChanged
      track: No preStop
      answer: requestsHarmed > 0
      why:
        text: >-
          SIGTERM and the removal of the endpoint begin together, and neither waits for the other.
          {requestsHarmed|request falls|requests fall} into the gap.
        when:
          - requestsHarmed > 0 and endpointLag > preStop v1 and readinessProbe != none
          - downtime = 0 s and replicas > 0
      when: fault v2 = none and requestRate > 0
  remember:
    - text: >-
        Let preStop sleep for longer than the endpoints take to update. It brought
        {requestsHarmed of No preStop|failed request} down to {requestsHarmed of preStop of 5 s}.
      when:
        - requestsHarmed of preStop of 5 s < requestsHarmed of No preStop
        - preStop of preStop of 5 s >= endpointLag of preStop of 5 s
    - >-
      A probe goes from the kubelet straight to the Pod. It tests neither the Service nor the way to
      it.
