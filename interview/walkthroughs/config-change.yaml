format: 1
title: You edit a ConfigMap. What happens to the Pods?
summary: The change that starts no rollout.
scenario: config-change

answer:
  - title: Nothing happens at first
    say: The Pod template did not change, so there is no rollout.
    from: {event: command, after: 2}
    show: [deployment, replicaSets, nodes, service]
    highlight: [deployment, image]
    labels: [{on: image, text: The template is unchanged}]
  - title: Environment variables are read at container start
    say: The running Pods keep the old values.
    from: {event: command, after: 5}
    show: [deployment, replicaSets, nodes, service]
    highlight: [pods]
  - title: A bad value shows up at the next restart
    say: That may be days later.
    from: {event: containerExited, of: v1b}
    show: [deployment, replicaSets, nodes, service]
  - title: Undo does not help
    say: The old template reads the same ConfigMap, so its new Pod fails too.
    from: {event: containerExited, of: v1, occurrence: last}
    show: [deployment, replicaSets, nodes, service]
  - title: So I put a version in the ConfigMap's name
    say: Then each change edits the template, rolls out, and can be undone.
    from: replicaSetCreated
    show: [deployment, replicaSets, scheduler, nodes, service]
    highlight: [deployment, replicaSet]
    labels: [{on: image, text: Any template change rolls out}]

followUps:
  - ask: How do you make the Pods read it now?
    say: >-
      I run `kubectl rollout restart`. It writes the time into the template, which starts an
      ordinary rollout.
    from: templateChanged
    show: [deployment, replicaSets, nodes, service]
  - ask: Is a mounted ConfigMap different?
    say: >-
      Its files follow in about a minute, except under `subPath`. The program still has to read them
      again.

traps:
  - >-
    A hash of the ConfigMap in an annotation starts a rollout, but undo still finds the new
    contents.
  - A container that merely restarts reads the new values, so Pods of one ReplicaSet can differ.
