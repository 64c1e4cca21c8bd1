format: 1
title: How does kubectl rollout undo work?
summary: Revisions, their numbers, and what does not come back.
scenario: stalled-v3

answer:
  - say: >-
      Each revision is a ReplicaSet, and old ones are kept. Here the history reads {history}.
    from: {event: command, occurrence: 7}
    view: history
  - say: >-
      Undo copies the previous Pod template back into the Deployment, and nothing else of the spec.
    from: {event: command, occurrence: 8}
    view: history
  - say: >-
      The controller finds the ReplicaSet that matches, reuses it and renumbers it, so the history
      becomes {history}.
    from: {event: command, occurrence: 9}
    view: history
  - say: >-
      From there it is an ordinary rollout, under the same bounds. If the old Pods have gone, they
      need room and time to start again.
    scenario: no-history
    from: {event: scaledUp, of: v1}
    track: History limit 10

followUps:
  - ask: What does undo not bring back?
    say: >-
      The replica count, the strategy, data, and the contents of a ConfigMap. Here the old template
      reads the bad value too.
    scenario: config-change
    from: {event: containerExited, of: v1, occurrence: last}
  - ask: When does it fail?
    say: >-
      While the Deployment is paused, or when no old ReplicaSet is left, as with
      revisionHistoryLimit {historyLimit}.
    scenario: no-history
    from: {event: command, occurrence: 3}
    track: History limit 0
    view: history
  - ask: What does a second undo do?
    say: >-
      It returns to the version that you just left, which is now the previous revision. Use
      --to-revision to go further back.

traps:
  - The old revision number does not come back. The template gets the next one.
  - Undo changes the cluster and not Git, so the next apply or sync brings the bad version back.
