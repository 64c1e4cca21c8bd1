format: 1
title: How does a rolling update work?
summary: The opening question of almost every interview.
scenario: rolling-vs-recreate

answer:
  - say: >-
      I change the Pod template, and that alone starts a rollout.
    from: templateChanged
    track: RollingUpdate
  - say: >-
      The Deployment controller makes a new ReplicaSet and grows it as far as maxSurge allows, here
      by {maxSurge|Pod}.
    from: replicaSetCreated
    track: RollingUpdate
  - say: >-
      When a new Pod passes its readiness probe, it gets traffic.
    from: {event: podReady, of: v2}
    track: RollingUpdate
  - say: >-
      Now the old ReplicaSet can shrink, as long as {floor|Pod stays|Pods stay} available.
    from: scaledDown
    track: RollingUpdate
  - say: >-
      That repeats until all {replicas} are new, with no downtime, and the old ReplicaSet is kept at
      zero for undo.
    from: rolloutComplete
    track: RollingUpdate
    when: downtime = 0

followUps:
  - ask: Does scaling start a rollout?
    say: >-
      No. Only a change to the Pod template makes a new ReplicaSet; scaling resizes the one that is
      there.
    scenario: what-starts-a-rollout
    from: scaledUp
  - ask: Do both versions serve at once?
    say: >-
      Yes, here for {overlap}. So the API and the database schema must suit both.
    from: {event: podReady, of: v2, occurrence: 2}
    track: RollingUpdate
  - ask: What is the difference between Ready and available?
    say: >-
      Available is Ready for minReadySeconds, here {minReadySeconds}. Traffic follows Ready, and the
      rollout follows available.
    scenario: min-ready
    from: {event: podAvailable, of: v2}
    track: minReadySeconds 15

traps:
  - No Pod is updated in place. Each is deleted, and a new one is made from the new template.
  - The Deployment never touches a Pod. It sizes ReplicaSets, and they create and delete Pods.
