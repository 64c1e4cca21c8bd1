format: 1
title: Rolled back, and still broken
summary: "Medium · Find the cause. A queue is one member short, long after the rollback."
brief: >-
  Last night's release of the message queue went wrong, and was undone. One of its three members is
  still down. Bring it back, and keep its messages.
hidesCause: true
handOverSeconds: 300

ships: queue:v1
shipsAs: A version that works serves on every replica

hints:
  - Compare the image in the StatefulSet's template with that of each Pod.
  - kubectl rollout status statefulset/queue says what the controller waits for.
  - Under OrderedReady, no Pod is replaced while one is not Ready.

solution:
  text: >-
    The undo restored the template. But the controller waits for queue-2 to be Ready before it
    replaces any Pod, and that one still runs v2. Once it is deleted, it comes back as v1 with the
    same claim.
  look:
    - run: kubectl describe pod queue-2
      why: The failing Pod still has the new image.
      shows: ["queue:v2"]
    - run: kubectl get statefulset queue -o wide
      why: The template has the old one.
      shows: ["queue:v1"]
  fix:
    - run: kubectl delete pod queue-2
      why: Its replacement is made from the template, and mounts the same claim.
  verify:
    - run: kubectl rollout status statefulset/queue
      why: Wait until the cluster confirms it.
remember: >-
  To roll back a stuck StatefulSet, undo and then delete the broken Pod. Its claim stays.
