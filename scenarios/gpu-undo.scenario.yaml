format: 1
title: The rollback waits for GPUs too
description: >-
  Undo is one more rollout: its Pods queue for GPUs and load the model like any others. And it only
  restores a template, so if the old image has been deleted there is nothing to go back to.

lesson:
  question: How fast is a rollback when GPUs are scarce?
  chapters:
    - title: Four Pods and one spare GPU
      view: capacity
    - title: v2 rolls out, one Pod at a time
      from: {event: command}
    - title: Undo joins the queue
      from: {event: command, occurrence: 2}

nodes:
  - name: gpu
    allocatable: {cpu: "32", memory: 128Gi, nvidia.com/gpu: 5}

objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: llm
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      selector:
        matchLabels: {app: llm}
      template:
        metadata:
          labels: {app: llm}
        spec:
          terminationGracePeriodSeconds: 120
          containers:
            - name: llm
              image: llm:v1
              resources:
                limits: {nvidia.com/gpu: 1}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  llm:v1: {startSeconds: 60, drainSeconds: 50}
  llm:v2: {startSeconds: 60, drainSeconds: 50}

script:
  - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
  - {at: 200, run: "kubectl rollout undo deployment/llm"}

tracks:
  - name: Image kept

  # A clean-up job has removed v1 from the registry and from the node.
  - name: Image deleted
    script:
      - {at: 5, run: "kubectl set image deployment/llm llm=llm:v2"}
      - {at: 190, event: {imageDeleted: "llm:v1"}}
      - {at: 200, run: "kubectl rollout undo deployment/llm"}
