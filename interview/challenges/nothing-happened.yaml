format: 1
title: Nothing happened
summary: "Easy · Find the cause. The pipeline is green, and nothing has changed."
brief: >-
  The pipeline set the image of search to v2 and reported success. Every Pod is healthy, and every
  Pod still runs v1. Get v2 out.
hidesCause: true

ships: search:v2
goal:
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}

hints:
  - A new template should make a new ReplicaSet. Did it? Try kubectl get rs.
  - If no ReplicaSet was made, the Pods cannot tell you why. Ask the Deployment.
  - Read the conditions in kubectl describe deployment search.

solution:
  text: >-
    Somebody left the Deployment paused. It takes changes to its template, and acts on none until it
    is resumed.
  run:
    - kubectl rollout resume deployment/search
remember: >-
  A paused Deployment accepts every change, rolls out none, and has no deadline to raise an alarm.
