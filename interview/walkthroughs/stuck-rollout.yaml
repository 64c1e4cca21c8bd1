format: 1
title: A rollout has not moved for ten minutes. Why?
summary: Healthy Pods, a good image, and still no progress.
scenario: no-room-to-surge

answer:
  - say: >-
      If the new version is not failing, it probably has no room. With {replicas|replica} the
      defaults come to a surge of {maxSurge} and {maxUnavailable} unavailable, so a new Pod must
      start before an old one may go.
    from: replicaSetCreated
    track: CPU
  - say: >-
      It may be Pending because no node has the CPU.
    from: podUnschedulable
    track: CPU
    view: scheduler
  - say: >-
      Anti-affinity may rule out every node that has an old Pod.
    from: podUnschedulable
    track: Anti-affinity
    view: scheduler
  - say: >-
      Or a quota refuses it, and there is no Pod to look at. In each case I add room, or let an old
      Pod go first.
    from: podRefused
    track: Quota

followUps:
  - ask: Which setting lets an old Pod go first?
    say: >-
      maxUnavailable {maxUnavailable}, best with maxSurge {maxSurge}. It trades capacity for
      progress: {fewestReady} of {replicas} serve meanwhile.
    scenario: gpu-deadlock
    from: scaledDown
    track: Make room first
  - ask: Does it ever give up?
    say: >-
      No. After {deadline} it reports ProgressDeadlineExceeded and goes on waiting.
    from: deadlineExceeded
    track: CPU

traps:
  - Free CPU in the cluster is not free CPU on one node.
  - Check that it is not simply paused. That makes no new Pod, and raises no alarm.
