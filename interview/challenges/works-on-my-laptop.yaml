format: 1
title: It works on my laptop
summary: "Medium · Find the cause. It restarts for ever, and never logs an error."
brief: >-
  Version 2 of the catalog builds an index before it serves. On a laptop it is up in about a minute
  and a quarter. In the cluster it never comes up. Get v2 out.
hidesCause: true
handOverSeconds: 240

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
  look:
    - run: kubectl logs POD --previous
      why: It did not crash. It was told to stop.
      shows: ["SIGTERM"]
    - run: kubectl describe pod POD
      why: The liveness probe gave up on it.
      shows: ["Liveness probe failed", "failed liveness probe"]
  fix:
    - run: kubectl edit deploy catalog
      why: Add a startupProbe that allows 150 s.
      from: "livenessProbe:"
      to: "startupProbe:\n  httpGet: {path: /healthz, port: 8080}\n  periodSeconds: 5\n  failureThreshold: 30\nlivenessProbe:"
  verify:
    - run: kubectl rollout status deploy/catalog
      why: Wait until the cluster confirms it.
remember: >-
  A liveness probe cannot tell slow from dead. Give a slow start a startup probe.
