format: 1
title: Does Kubernetes roll back by itself?
summary: What the progress deadline does, and does not.
scenario: stalled-v3

answer:
  - say: >-
      No. Here {version} never passes its readiness probe, so the rollout stalls while {ready v2}
      old Pods keep serving.
    from: {event: processChanged, of: v3}
  - say: >-
      After progressDeadlineSeconds without progress, {deadline} by default, the Progressing
      condition turns false, with ProgressDeadlineExceeded. That is only a report, and the
      controller keeps trying.
    from: deadlineExceeded
  - say: >-
      kubectl rollout status then exits with an error, which is what a pipeline should watch for.
    from: {event: command, occurrence: 6}
    view: history
  - say: >-
      Then a person or a tool runs kubectl rollout undo. Automatic rollback comes from something on
      top, such as Argo Rollouts or Flagger.
    from: {event: command, occurrence: 8}
    view: history

followUps:
  - ask: Is the deadline a limit on the whole rollout?
    say: >-
      No. Each bit of progress restarts it. This rollout takes {duration} and never passes a
      deadline of {deadline}.
    scenario: gpu-8-on-10
    from: rolloutComplete
    track: 10 GPUs
    when: duration > deadline
  - ask: What if the Pods fail after the rollout has completed?
    say: >-
      No deadline runs then. The Available condition may turn false, but Progressing still reports
      success.
  - ask: What would automatic rollback look like?
    say: >-
      A guard compares the error rates of the two versions, and runs the same undo that you would.
    scenario: gpu-guarded
    from: {event: templateChanged, occurrence: 2}
    track: Errors, guarded
    view: traffic

traps:
  - The deadline stops nothing. If the Pod turns Ready an hour later, the rollout goes on.
  - A paused Deployment has no deadline at all.
