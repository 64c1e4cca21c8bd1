format: 1
title: Running, and never Ready
summary: "Easy · Find the cause. The new Pod runs, logs no error, and gets no traffic."
brief: >-
  Version 2 of accounts came with a new Helm chart. Its first Pod has been running for minutes
  without a restart, and the rollout has not moved. Get v2 out.
hidesCause: true

ships: accounts:v2
goal:
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}

hints:
  - Running is not Ready. Who decides that a Pod is Ready, and where does it report?
  - The events in kubectl describe pod say that a connection was refused. To which port?
  - Compare that port with the one in kubectl logs, and mend it with kubectl edit.

solution:
  text: >-
    The new chart points the readiness probe at 8081, and the program listens on 8080. The Pod is
    healthy, but never Ready, so no old Pod may go.
  look:
    - run: kubectl describe pod POD
      why: The readiness probe is refused on 8081.
      shows: ["Readiness probe failed"]
    - run: kubectl logs POD
      why: The program listens on 8080.
      shows: ["listening on port 8080", "0.0.0.0:8080"]
  fix:
    - run: kubectl edit deploy accounts
      why: Point the probe at 8080.
      from: "port: 8081"
      to: "port: 8080"
  verify:
    - run: kubectl rollout status deploy/accounts
      why: Wait until the cluster confirms it.
remember: >-
  A refused probe means that nothing listens there. Check the port before you blame the program.
