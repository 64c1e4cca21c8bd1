format: 1
title: You edit a ConfigMap. What happens to the Pods?
summary: The change that starts no rollout.
scenario: config-change

answer:
  - say: >-
      Nothing, at first. The Pod template has not changed, so there is no rollout, and variables are
      read only when a container starts.
    from: command
  - say: >-
      A bad value therefore lies in wait until the next restart, which may be days later.
    from: {event: containerExited, of: v1b}
  - say: >-
      And undo does not help: it brings back the old template, which reads the same ConfigMap, so
      the replacement Pod fails too.
    from: {event: containerExited, of: v1, occurrence: last}
  - say: >-
      So I put a version in the name of the ConfigMap. Then each change is a template change, which
      rolls out and can be undone.
    from: replicaSetCreated

followUps:
  - ask: How do you make the Pods read it now?
    say: >-
      kubectl rollout restart. It stamps the template with the time, which starts an ordinary
      rollout.
    from: {event: command, occurrence: 3}
  - ask: Is a mounted ConfigMap different?
    say: >-
      Its files follow in about a minute, except under subPath. The program still has to read them
      again.

traps:
  - >-
    A hash of the ConfigMap in an annotation starts a rollout, but undo still finds the new
    contents.
  - A container that merely restarts reads the new values, so Pods of one ReplicaSet can differ.
