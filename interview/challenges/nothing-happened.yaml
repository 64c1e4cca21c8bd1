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
  look:
    - run: kubectl get deploy
      why: No Pod is up to date.
      shows: ["UP-TO-DATE", "0 updated", "0 out of 4 new"]
    - run: kubectl describe deploy search
      why: A condition says that it is paused.
      shows: ["DeploymentPaused", "paused: true"]
  fix:
    - run: kubectl rollout resume deploy/search
      why: Let it act on the new template.
  verify:
    - run: kubectl rollout status deploy/search
      why: Wait until the cluster confirms it.
remember: >-
  A paused Deployment accepts every change, rolls out none, and has no deadline to raise an alarm.
