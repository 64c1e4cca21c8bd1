format: 1
title: It works on my laptop
summary: "Medium · Find the cause. It restarts for ever, and never logs an error."
brief: >-
  Version 2 of the catalog builds an index before it serves. On a laptop it is up in about a minute
  and a quarter. In the cluster it never comes up. Get v2 out.
hidesCause: true

ships: catalog:v2
goal:
  - {say: At least three Pods serve throughout, when: fewestServing >= 3}

hints:
  - kubectl logs NAME --previous shows no error, only a SIGTERM. Who sent that?
  - Read the events in kubectl describe pod, then the probes above them.
  - >-
    How long does the liveness probe wait, and how long does v2 need? There is a probe made for
    this.

solution:
  text: >-
    The liveness probe gives up after three failures, long before the index is built, and the
    kubelet starts the container again from nothing. A startup probe holds liveness off until the
    program has come up once.
  run:
    - >-
      kubectl patch deployment/catalog -p '{"spec": {"template": {"spec": {"containers": [{"name":
      "catalog", "startupProbe": {"httpGet": {"path": "/healthz", "port": 8080}, "periodSeconds": 5,
      "failureThreshold": 30}}]}}}}'
remember: >-
  A liveness probe cannot tell slow from dead. Give a slow start a startup probe.
