format: 1
title: Long streams, no spare GPU
summary: "Hard · Meet a goal. Three timers and two bounds, all at once."
brief: >-
  Six model servers fill six GPUs. An answer streams for 90 s, and a server needs 100 s to shut
  down. Each release cuts answers off, and takes too long. The knobs will not be enough.
view: traffic

ships: llm:v2
goal:
  - {say: No request fails or is cut, when: requestsHarmed = 0}
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}
  - {say: It finishes in under 12 minutes, when: duration < 12 min}

hints:
  - >-
    There are two kinds of harm: some requests are cut, and some fail. Find the step of each.
  - SIGKILL comes when the grace period ends, and the gateway hears of a deleted Pod 5 s late.
  - >-
    The grace period must cover preStop and the shutdown. Then count the waves that fit in 12
    minutes.

solution:
  text: >-
    A preStop of 5 s covers the lag of the gateway, and the grace period covers that and the
    shutdown. With no spare GPU, surge does nothing, so two old Pods must go at a time: three waves
    of a shutdown and a load.
  set:
    spec.strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}
    spec.template.spec.terminationGracePeriodSeconds: 120
    spec.template.spec.containers.0.lifecycle: {preStop: {sleep: {seconds: 5}}}
remember: >-
  The grace period has to hold preStop and the whole shutdown. With no spare GPU, only
  maxUnavailable sets the pace.
