format: 1
title: No new Pods
summary: "Hard · Find the cause. The rollout is stuck, and no Pod is to blame."
brief: >-
  The rollout of billing v2 has missed its deadline. Yet no Pod is Pending, none is failing, and the
  nodes are half empty. Get v2 out, changing only the Deployment.
hidesCause: true

ships: billing:v2
goal:
  - {say: At least three Pods serve throughout, when: fewestServing >= 3}

hints:
  - >-
    kubectl get rs: one ReplicaSet wants a Pod and has none. A Pod that was never made has no
    events.
  - Ask who tried to make it, with kubectl describe rs or kubectl get events.
  - There is no room for a fifth Pod. Which bound lets an old Pod go first?

solution:
  text: >-
    The quota allows two CPUs, and four Pods use them all, so the API server refuses the surge Pod.
    With maxUnavailable 0, no old Pod may go either. Make room first.
  look:
    - run: kubectl get rs
      why: The new ReplicaSet wants a Pod and has none.
      shows: ["DESIRED CURRENT", "ReplicaFailure"]
    - run: kubectl get events
      why: The quota refuses that Pod.
      shows: ["exceeded quota"]
  fix:
    - run: kubectl edit deploy billing
      why: Set maxUnavailable to 1, to make room first.
      from: "maxUnavailable: 0"
      to: "maxUnavailable: 1"
  verify:
    - run: kubectl rollout status deploy/billing
      why: Wait until the cluster confirms it.
remember: >-
  A quota refuses a Pod before it exists, so the error is on the ReplicaSet. A rollout needs room to
  surge, or leave to go under.
