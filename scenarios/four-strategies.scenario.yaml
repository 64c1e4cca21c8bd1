format: 1
title: Four ways to ship a bad release
description: >-
  v2 passes its probes and fails half of its requests. It goes out to twenty replicas in four
  ways, and is taken back at 1:15. Blue/green and canary are only two Deployments and a Service.

nodes:
  - name: node
    count: 3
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
      replicas: 20
      selector:
        matchLabels: {app: api, line: stable}
      template:
        metadata:
          labels: {app: api, line: stable}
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
  api:v2: {startSeconds: 10, drainSeconds: 4, fault: errors, errorRate: 0.5}

traffic: {requestsPerSecond: 100, requestSeconds: 0.2}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 75, run: "kubectl rollout undo deployment/api"}
until: 120

tracks:
  - name: RollingUpdate
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}
  - name: Blue/green
    objects:
      - apiVersion: v1
        kind: Service
        metadata:
          name: api
        spec:
          selector: {line: stable}
      - &next # a second Deployment, with no Pods yet
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: api-next
        spec:
          replicas: 0
          selector:
            matchLabels: {app: api, line: next}
          template:
            metadata:
              labels: {app: api, line: next}
            spec:
              containers:
                - name: api
                  image: api:v2
                  resources:
                    requests: {cpu: 250m, memory: 256Mi}
                  readinessProbe:
                    httpGet: {path: /ready, port: 8080}
                    periodSeconds: 1
    script:
      - {at: 5, run: "kubectl scale deployment/api-next --replicas=20"}
      - {at: 20, run: "kubectl set selector service/api app=api,line=next"}
      - {at: 75, run: "kubectl set selector service/api app=api,line=stable"}
      - {at: 80, run: "kubectl scale deployment/api-next --replicas=0"}
  - name: Canary
    objects: [*next] # the Service selects the Pods of both
    script:
      - {at: 5, run: "kubectl scale deployment/api-next --replicas=1"}
      - {at: 15, run: "kubectl scale deployment/api --replicas=19"}
      - {at: 75, run: "kubectl scale deployment/api-next --replicas=0"}
      - {at: 75, run: "kubectl scale deployment/api --replicas=20"}

lesson:
  question: What does each strategy cost when the release is bad?
  chapters:
    - title: A bad release ahead
      view: traffic
      text: >-
        Start with the first track: v2 will pass its probes and fail many of its requests.
        Kubernetes sees nothing wrong, so compare the red in each chart.
      when: fault v2 = errors and requestRate > 0
    - title: The canary takes a small share
      from: {event: podReady, of: v2}
      track: Canary
      text: >-
        The Service selects the Pods of both Deployments. v2's share of the requests is its share of
        the Pods.
      when: ready v1 >= ready v2 * 4
    - title: Blue/green switches everyone
      from: {event: command, occurrence: 2}
      track: Blue/green
      text: >-
        A whole second Deployment is Ready and waiting. One change to the Service's selector sends
        it every request.
      when: ready v2 >= replicas
    - title: Taking it back
      from: {event: command, occurrence: 2}
      track: RollingUpdate
      text: >-
        Someone notices. Two tracks must start v1 Pods all over again. The other two still have
        theirs running.
      when:
        - fault v2 = errors and ready v1 < replicas and ready v1 of Recreate < replicas of Recreate
    - title: The four bills
      from: end
      text: Read the table by column. No strategy is best in all of them.
      when:
        - requestsHarmed of Canary < requestsHarmed of Blue/green
        - rollbackTime of Blue/green < rollbackTime of RollingUpdate
        - extraPods of Recreate < extraPods of Blue/green
  predict:
    - ask: Once you undo, how long will the rolling update go on sending requests to v2?
      before: {event: command, occurrence: 2}
      track: RollingUpdate
      answer: rollbackTime
      wrong: [0 s, start]
      why: >-
        Undo is another rolling update, within the same bounds. Blue/green needs
        {rollbackTime of Blue/green}, since its old Pods never stopped.
      when: strategy = RollingUpdate and ready v2 > 0 and requestRate > 0
  remember:
    - text: >-
        A canary limits who is hurt: {requestsHarmed of Canary|request}, against
        {requestsHarmed of RollingUpdate} in the rolling update.
      when:
        - requestsHarmed of Canary < requestsHarmed of RollingUpdate
        - strategy of RollingUpdate = RollingUpdate
    - >-
      Blue/green goes back in {rollbackTime of Blue/green}, and pays for it with
      {extraPods of Blue/green|extra Pod}.
    - >-
      A Deployment knows only RollingUpdate and Recreate. The other two you build from two
      Deployments and a Service.
