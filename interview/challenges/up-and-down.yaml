format: 1
title: Up and down
summary: "Medium · Find the cause. The new Pod starts, and starts, and starts."
brief: >-
  Version 2 of the mailer passed all its tests. In the cluster its first Pod keeps restarting, and
  mail still goes out through v1. Get v2 out.
hidesCause: true

ships: mailer:v2
goal:
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}

hints:
  - kubectl describe pod gives the last exit code. 1 means that the program chose to exit.
  - Its last words are in kubectl logs NAME --previous.
  - >-
    Where does that variable come from? Look under Environment, then at kubectl get configmap -o
    yaml.

solution:
  text: >-
    v2 reads its settings from a ConfigMap in which WORKERS is 0, and refuses to run like that. Mend
    the value. Variables are read at each start, so restart rather than wait out the back-off.
  look:
    - run: kubectl get pods
      why: The new Pod keeps exiting.
      shows: ["CrashLoopBackOff"]
    - run: kubectl logs POD --previous
      why: Its last words name a variable.
      shows: ["invalid configuration"]
    - run: kubectl get cm mailer -o yaml
      why: The value comes from here.
      shows: ["RETRY_LIMIT"]
  fix:
    - run: kubectl edit cm mailer
      why: Set WORKERS to 4.
      from: "WORKERS: \"0\""
      to: "WORKERS: \"4\""
    - run: kubectl rollout restart deploy/mailer
      why: Do not wait out the back-off.
  verify:
    - run: kubectl rollout status deploy/mailer
      why: Wait until the cluster confirms it.
remember: >-
  CrashLoopBackOff is a wait, not a cause. The exit code and the previous log tell the cause.
