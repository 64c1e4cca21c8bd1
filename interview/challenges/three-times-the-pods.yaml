format: 1
title: Three times the Pods
summary: "Medium · Meet a goal. Each release sends the autoscaler to its maximum, on a steady load."
brief: >-
  Five Pods carry the load. After each release there are fifteen, which use up the database's
  connections. Another team owns the autoscaler. Release v2 without it scaling up. The knobs will not
  be enough.
view: cluster

ships: orders:v2
goal:
  - {say: The replicas stay at five, when: peakReplicas <= 5}
  - {say: Five Pods stay Ready, when: fewestReady >= 5}
  - {say: It finishes in under three minutes, when: duration < 3 min}

hints:
  - Step to the first scale-up, and run kubectl top pods. Which Pods use the CPU?
  - A new Pod is Ready after 8 s, but busy starting for 45 s. The autoscaler measures Ready Pods only.
  - In the editor, give the readiness probe an initialDelaySeconds.

solution:
  text: >-
    The program uses a whole CPU for its first 45 s. It is Ready long before that, so the autoscaler
    measures it and adds Pods, which do the same. With a delay on its
    readiness probe, a Pod is not measured until then.
  set:
    spec.template.spec.containers.0.readinessProbe.initialDelaySeconds: 45
remember: >-
  An autoscaler cannot tell start-up CPU from load. Keep a Pod unready until it is warm.
