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
  run:
    - >-
      kubectl patch configmap mailer -p '{"data": {"WORKERS": "4"}}'
    - kubectl rollout restart deployment/mailer
remember: >-
  CrashLoopBackOff is a wait, not a cause. The exit code and the previous log tell the cause.
