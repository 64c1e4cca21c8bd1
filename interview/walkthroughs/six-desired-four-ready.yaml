format: 1
title: Six desired, four Ready. What do you do?
summary: A method for any Deployment that is short of Pods.
scenario: six-desired-four-ready

answer:
  - say: >-
      I run kubectl get pods and read the status of the other {replicas - ready}, because that says
      which stage failed.
    from: command
    track: No CPU
    view: history
  - say: >-
      Pending is the scheduler, and describe gives its reason: too little CPU, or a taint.
    from: {event: command, occurrence: 2}
    track: Tainted node
    view: history
  - say: >-
      ImagePullBackOff is a wrong tag or no access to the registry.
    from: pullFailed
    track: Cannot pull
  - say: >-
      If they restart, I read the last exit code and the previous log. Here it is OOMKilled.
    from: {event: containerExited, of: v2}
    track: Out of memory
    when: cause = oom
  - say: >-
      What I do not do is scale up. Short of CPU, asking for {replicas} only leaves {pending} Pods
      Pending.
    from: podUnschedulable
    track: No CPU

followUps:
  - ask: What if the two Pods do not exist at all?
    say: >-
      Then their creation was refused, usually by a quota. The event is on the ReplicaSet.
    scenario: no-room-to-surge
    from: podRefused
    track: Quota
  - ask: What if they are Running and not Ready?
    say: >-
      The readiness probe fails. describe shows its answer; then I check its path and port, and what
      the program waits for.
    scenario: stalled-v3
    from: {event: processChanged, of: v3}
  - ask: What if all are Ready and requests still fail?
    say: >-
      I follow the request: the selector of the Service, its endpoints, then its targetPort, which
      is wrong here.
    scenario: ready-but-failing
    from: templateChanged
    track: Wrong targetPort
    view: traffic

traps:
  - Deleting the Pods destroys the evidence, and their replacements come from the same template.
  - >-
    A Pending Pod has no log, and a restarted one has a fresh log. Use the events, and logs
    --previous.
