format: 1
title: Ten GPUs, twenty minutes
summary: "Hard · Meet a goal. No downtime, on ten GPUs, in under 20 minutes."
brief: >-
  Eight model servers run on ten GPUs. Each takes four minutes to load and a minute and a half to
  shut down. Fit the release into a twenty-minute window, and cut nobody off.

ships: llm:v2
goal:
  - {say: It finishes in under 20 minutes, when: duration < 20 min}
  - {say: At least seven Pods serve throughout, when: fewestServing >= 7}
  - {say: No request fails or is cut, when: requestsHarmed = 0}

hints:
  - Raise maxSurge and watch the GPUs. Why does more than 2 gain nothing?
  - A terminating Pod still holds its GPU, so each later wave costs a shutdown and a load.
  - You may run one Pod short. That is a third GPU to load on.

solution:
  text: >-
    Surge alone makes four waves of two, and three of them wait for a shutdown: just over twenty
    minutes. Letting one Pod go early makes three waves of three.
  set:
    spec.strategy.rollingUpdate: {maxSurge: 2, maxUnavailable: 1}
remember: >-
  Surge is only as large as the free GPUs, and a terminating Pod frees nothing. maxUnavailable buys
  speed with capacity.
