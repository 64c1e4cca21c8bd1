format: 1
title: Does Kubernetes roll back by itself?
summary: What the progress deadline does, and does not.
scenario: stalled-v3

answer:
  - title: No, a broken rollout only stalls
    say: Here v3 never becomes Ready, and {ready v2} old Pods keep serving.
    from: {event: podBound, of: v3, after: 30}
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods v3, service]
  - title: Then `progressDeadlineSeconds` passes
    say: >-
      After {deadline} by default, the `Progressing` condition turns false, with
      `ProgressDeadlineExceeded`.
    from: deadlineExceeded
    show: [deployment, replicaSets, nodes, service]
  - title: That is only a report
    say: The image stays {image}, and the controller keeps trying.
    from: {event: deadlineExceeded, after: 20}
    show: [deployment, replicaSets, nodes, service]
    highlight: [image, replicaSet v3, pods v3]
  - title: "`kubectl rollout status` now fails"
    say: That is what my pipeline watches for.
    from: {event: command, occurrence: 6}
    view: history
    show: [commands]
  - title: The pipeline runs `kubectl rollout undo`
    say: Tools such as Argo Rollouts or Flagger can automate this.
    from: {event: podDeleted, of: v3}
    show: [deployment, replicaSets, nodes, service]

followUps:
  - ask: Is the deadline a limit on the whole rollout?
    say: >-
      No, any progress restarts it. This rollout takes {duration}, and never passes its deadline of
      {deadline}.
    scenario: gpu-8-on-10
    from: rolloutComplete
    tracks: [10 GPUs]
    view: pods
    show: [lives]
    when: duration > deadline
  - ask: What if the Pods fail after the rollout has completed?
    say: >-
      No deadline runs then. The `Available` condition may turn false, but `Progressing` still
      reports success.
  - ask: What would automatic rollback look like?
    say: A tool compares the error rates of the two versions, and runs the same undo that I would.
    scenario: gpu-guarded
    from: {event: templateChanged, occurrence: 2, after: 120}
    tracks: ["Errors, guarded"]
    view: traffic
    show: [requests]

traps:
  - The deadline stops nothing. If the Pod becomes Ready an hour later, the rollout goes on.
  - A paused Deployment has no deadline at all.
