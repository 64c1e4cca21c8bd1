format: 1
title: Six desired, four Ready. What do you do?
summary: A method for any Deployment that is short of Pods.
scenario: six-desired-four-ready

answer:
  - title: I start with `kubectl get pods`
    say: The status of the other {replicas - ready} says which stage failed.
    from: command
    tracks: [No CPU]
    view: history
    show: [commands]
  - title: "`Pending` usually means that no node fits"
    say: "`kubectl describe pod` gives the reason, such as CPU or a taint."
    from: {event: command, occurrence: 2}
    tracks: [Tainted node]
    view: history
    show: [commands]
  - title: "`ImagePullBackOff` means that the pull fails"
    say: I check the tag and the registry credentials.
    from: {event: pullFailed, after: 5}
    tracks: [Cannot pull]
    show: [deployment, replicaSets, nodes]
    highlight: [image, pods v2]
  - title: "`CrashLoopBackOff` means that it keeps exiting"
    say: I read the exit code and `kubectl logs --previous`. Here it is `OOMKilled`.
    from: {event: containerExited, of: v2, occurrence: 3, after: 3}
    tracks: [Out of memory]
    show: [deployment, replicaSets, nodes]
    highlight: [pods v2]
    labels: [{on: pods v2, text: "Last state: OOMKilled"}]
    when: cause = oom
  - title: I do not scale up
    say: Asking for {replicas} only leaves {pending} Pods Pending.
    from: {event: podUnschedulable, occurrence: last}
    tracks: [No CPU]
    show: [deployment, replicaSets, scheduler, nodes, resources]

followUps:
  - ask: What if the missing Pods do not exist at all?
    say: >-
      Then their creation was refused, usually by a ResourceQuota. The `FailedCreate` event is on
      the ReplicaSet.
    scenario: no-room-to-surge
    from: podRefused
    tracks: [Quota]
    show: [deployment, replicaSets, nodes, service]
  - ask: What if they are Running and not Ready?
    say: >-
      The readiness probe fails, and `kubectl describe pod` shows how. I check its path and port,
      and what the program waits for.
    scenario: stalled-v3
    from: {event: podBound, of: v3, after: 30}
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods v3]
  - ask: What if all are Ready and requests still fail?
    say: >-
      I follow the request: the Service's `selector`, its endpoints, then its `targetPort`, which is
      wrong here.
    scenario: ready-but-failing
    from: {event: templateChanged, after: 5}
    tracks: [Wrong targetPort]
    show: [deployment, nodes, service]
    highlight: [service]

traps:
  - Deleting the Pods destroys the evidence, and their replacements come from the same template.
  - >-
    A Pending Pod has no log, and a restarted one has a fresh log. Use the events, and logs
    --previous.
