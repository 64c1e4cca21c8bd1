format: 1
title: A bad ConfigMap
description: >-
  Someone puts a bad value in a ConfigMap. See when the Pods notice, and whether undo helps.

nodes:
  - name: node
    count: 2
    allocatable: {cpu: "4", memory: 8Gi}

objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      MODE: safe

  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      progressDeadlineSeconds: 60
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
                requests: {cpu: 500m, memory: 512Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1
              env:
                - name: MODE
                  valueFrom:
                    configMapKeyRef: {name: settings, key: MODE}

  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports: [{port: 80, targetPort: 8080}]

images:
  api:v1:
    startSeconds: 10
    drainSeconds: 4
    rejectsEnv: {MODE: turbo}

script:
  - at: 5
    run: kubectl patch configmap settings -p '{"data":{"MODE":"turbo"}}'
  - {at: 15, run: "kubectl get pods"}
  - {at: 30, run: "kubectl rollout restart deployment/api"}
  - {at: 100, run: "kubectl rollout undo deployment/api"}
  - {at: 125, run: "kubectl get pods"}

until: 170

lesson:
  question: What happens when you edit a ConfigMap?
  chapters:
    - title: These Pods read a setting from a ConfigMap
      text: >-
        A **ConfigMap** holds settings outside the Deployment. The Pod template only names it, as
        the source of the variable `MODE`.
      show: [deployment, replicaSets, nodes, service]
      highlight: [pods]
      labels:
        - {on: pods, text: MODE=safe, note: from the ConfigMap}
      when: replicas > 0
    - title: You save a bad value, and nothing happens
      from: {event: command, after: 5}
      text: >-
        The ConfigMap now says `turbo`, which the program refuses. But a container reads its
        variables only when it starts.
      highlight: [pods]
      labels:
        - {on: pods, text: Still MODE=safe, note: the ConfigMap says turbo}
      when: ready = replicas and replicas > 0
    - title: A later restart finds the mistake
      from: {event: containerExited, occurrence: 4, after: 3}
      text: >-
        Someone runs `kubectl rollout restart` for another reason. The new Pods, marked {version},
        read the bad value and crash.
      highlight: [pods failing]
      labels:
        - {on: pods failing, text: MODE=turbo}
      when: ready < replicas and restartsSoFar > 0
      notes: In real life, weeks can pass between the edit and the restart.
    - title: The rollout stalls, with {ready|Pod} serving
      from: deadlineExceeded
      text: >-
        Only the Pods that started before the edit still work. It looks like a bad release, yet the
        image is the same.
      highlight: [deployment, image, pods ready, service]
      when: ready > 0 and ready < replicas
    - title: Undo does not restore the ConfigMap
      from: {event: templateChanged, occurrence: 2, after: 15}
      text: >-
        It restores only the Pod template. The old ReplicaSet creates a Pod, which reads the bad
        value and crashes too.
      highlight: [deployment, pods failing]
      labels:
        - {on: pods failing, text: MODE=turbo}
      when: ready < replicas and ready > 0 and starting > 0
  predict:
    - ask: You change `MODE` to a value that makes the program exit. What happens to the Pods?
      before: command
      answer: Nothing
      wrong: [They crash, A rollout replaces them]
      why: The Pod template has not changed, and no container starts.
      when: replicas > 0
    - ask: You run `kubectl rollout undo`. Will all {replicas|Pod} be Ready again?
      before: {event: templateChanged, occurrence: 2}
      answer: No
      why: A revision holds the ConfigMap's name, not its contents.
      when: outcome != complete and ready < replicas
  remember:
    - Editing a ConfigMap starts no rollout, and undo does not restore it.
    - Give each changed ConfigMap a **new name**. Then it rolls out, and can be undone.
