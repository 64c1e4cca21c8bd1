format: 1
title: Idle GPUs
summary: "Hard · Find the cause. A GPU is free, and a Pod waits for one."
brief: >-
  The release of ranker v2 also tidied its manifest. Now its first Pod waits, although the platform
  team swears that a GPU is free. The nodes are theirs. Get v2 out.
hidesCause: true

ships: ranker:v2
goal:
  - {say: At least three Pods serve throughout, when: fewestServing >= 3}

hints:
  - >-
    The scheduler gives a reason for each node in kubectl describe pod. Which reason is about the
    GPU nodes?
  - Look at kubectl describe node gpu-1. How did the v1 Pods get there?
  - Compare kubectl rollout history deployment/ranker --revision=1 with --revision=2.

solution:
  text: >-
    The GPU nodes are tainted dedicated=ml, and the tidying removed the toleration. The other nodes
    would take the Pod, but have no GPU. Put the toleration back.
  look:
    - run: kubectl describe pod POD
      why: The GPU nodes have a taint that it does not tolerate.
      shows: ["untolerated taint"]
    - run: kubectl rollout history deploy/ranker --revision=1
      why: The old template tolerated it.
      shows: ["Tolerations: dedicated", "key: dedicated"]
  fix:
    - run: kubectl rollout undo deploy/ranker
      why: Get the toleration back.
    - run: kubectl set image deploy/ranker ranker=ranker:v2
      why: Change the image and nothing else.
  verify:
    - run: kubectl rollout status deploy/ranker
      why: Wait until the cluster confirms it.
remember: >-
  Each node reports only the first filter that it fails. Read the reason for the nodes that should
  have fitted.
