format: 1
title: The agent that stays old
summary: "Medium · Find the cause. A monitoring agent was released, and no node runs it."
brief: >-
  Version 2 of the monitoring agent went out some minutes ago. Every node still reports version 1,
  and no alert has fired. Finish the release.
hidesCause: true
handOverSeconds: 240

ships: agent:v2
shipsAs: Version 2 runs on every node

hints:
  - kubectl get pods -o wide shows one Pod more than there are nodes.
  - kubectl describe pod says why the Pending one fits nowhere.
  - Two Pods cannot have one host port, so the old one has to stop first.

solution:
  text: >-
    With maxSurge, the new Pod must start beside the old one, which holds the host port until the new
    one is available. Without surge, each node's old Pod stops first.
  look:
    - run: kubectl get pods -o wide
      why: One Pod is Pending.
      shows: ["Pending"]
    - run: kubectl describe pod POD
      why: Its node has no free port.
      shows: ["didn't have free ports"]
  fix:
    - run: >-
        kubectl patch daemonset/agent -p
        '{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'
      why: Let the old Pod stop first, on one node at a time.
  verify:
    - run: kubectl rollout status daemonset/agent
      why: Wait until the cluster confirms it.
remember: >-
  A DaemonSet can surge only if two of its Pods fit on one node. It has no deadline to tell you.
