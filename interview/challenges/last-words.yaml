format: 1
title: No last words
summary: "Medium · Find the cause. It dies in mid-start, and its log just stops."
brief: >-
  Version 2 of reports draws charts as well as tables. It passed its tests, but in the cluster its
  first Pod dies seconds after each start, with nothing in its log. Get v2 out.
hidesCause: true

ships: reports:v2
goal:
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}

hints:
  - A program that crashes usually says why. One that is killed cannot.
  - Read Last State in kubectl describe pod. What does exit code 137 mean?
  - kubectl top pods shows how close v1 already is to its limit. Try kubectl set resources.

solution:
  text: >-
    v2 uses 700Mi, and its limit is 512Mi, so the kernel kills it as it loads. Raise the limit, and
    the request with it, so that the scheduler reserves what the program really uses.
  look:
    - run: kubectl logs POD --previous
      why: The log stops with no error.
      shows: ["starting reports:v2"]
    - run: kubectl describe pod POD
      why: It was OOMKilled, at a limit of 512Mi.
      shows: ["OOMKilled"]
  fix:
    - run: kubectl set resources deploy/reports --requests=memory=1Gi --limits=memory=1Gi
      why: Give it room, and keep a limit.
  verify:
    - run: kubectl rollout status deploy/reports
      why: Wait until the cluster confirms it.
remember: >-
  OOMKilled with exit code 137 is the memory limit at work. Size the limit; do not remove it.
