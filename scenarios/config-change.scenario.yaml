format: 1
title: A bad ConfigMap
description: >-
  Someone edits a ConfigMap to a value that the program refuses. Nothing happens, since variables are
  read only when a container starts. The next restart finds the mistake, and undo cannot take it back.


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
  question: Why does undo not undo a change of configuration?
  chapters:
    - title: A setting from outside
      view: pods
      text: >-
        The Pods get the variable MODE from a ConfigMap. The template holds only that ConfigMap's
        name.
      when: replicas > 0
    - title: A mistake that nobody sees
      from: command
      text: >-
        The ConfigMap now holds a value that the program refuses. But a container reads its
        variables once, as it starts, so {ready|Pod carries|Pods carry} on with the old value.
      when: ready > 0
    - title: A restart finds it
      from: templateChanged
      text: >-
        Later, someone restarts the Deployment for another reason. The new Pods are the first to
        read the new value.
      when: replicas > 0
    - title: Undo does not help
      from: {event: templateChanged, occurrence: 2}
      view: history
      text: >-
        Undo restores the template, which only names the ConfigMap. Any Pod that starts now reads
        the bad value too.
      when: ready < replicas
  predict:
    - ask: >-
        You are about to put a bad value in the ConfigMap. How many Pods will be Ready just after?
      before: command
      answer: ready
      wrong: [0, floor]
      why: A running container never reads its variables again, and no rollout starts.
    - ask: You undo the restart. Will that rollout complete?
      before: {event: templateChanged, occurrence: 2}
      answer: outcome = complete
      why: >-
        The Pods that never stopped are fine. But any that has to be replaced reads the ConfigMap as
        it is now.
  remember:
    - A ConfigMap is in no revision. Editing it starts no rollout, and undo does not restore it.
    - >-
      Give each version of a ConfigMap its own name. Then a change of settings is a change of
      template, and can be undone.
