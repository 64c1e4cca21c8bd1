format: 1
title: What do maxSurge and maxUnavailable do?
summary: The two bounds, their defaults and how they round.
scenario: rounding

answer:
  - say: >-
      They limit how far a rollout may go above and below the replica count, and both default to
      {maxSurgeWritten}.
    from: templateChanged
    track: 6 replicas
  - say: >-
      maxSurge is how many extra Pods may be asked for. It rounds up, so {replicas|replica} get a
      surge of {maxSurge} and at most {ceiling|Pod}.
    from: replicaSetCreated
    track: 6 replicas
  - say: >-
      maxUnavailable is how many may be missing. It rounds down, to {maxUnavailable}, so {floor}
      must stay available, and an old Pod goes at once.
    from: scaledDown
    track: 6 replicas
  - say: >-
      Both round to the safe side, so a single replica surges first and stays up.
    from: replicaSetCreated
    track: 1 replica
    when: downtime = 0

followUps:
  - ask: Can both be zero?
    say: >-
      No. The API server refuses it, since the rollout could never move. If percentages both round
      to zero, maxUnavailable becomes one.
  - ask: Is replicas + maxSurge the most Pods that can exist?
    say: >-
      No. Terminating Pods are not counted, so with a slow shutdown {peakPods} exist here, although
      the limit is {ceiling}.
    scenario: terminating-pile-up
    from: rolloutComplete
    when: peakPods > ceiling
  - ask: What is the fastest safe setting?
    say: >-
      maxSurge {maxSurgeWritten} with maxUnavailable {maxUnavailable}: one wave of {duration}, if
      there is room for twice the Pods.
    scenario: surge-and-unavailable
    from: replicaSetCreated
    track: Surge 100%

traps:
  - >-
    “An old Pod goes only once a new one is Ready” is true only if maxUnavailable comes to zero. On
    the defaults, it does not from four replicas up.
  - Percentages are of the desired replicas, not of the Pods that exist.
