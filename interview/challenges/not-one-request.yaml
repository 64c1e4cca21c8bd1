format: 1
title: Not one request
summary: "Medium · Meet a goal. A healthy rollout drops a few requests each time."
brief: >-
  Both versions are sound, the probe is right and maxUnavailable is 0. Still, each release fails
  some requests. Make it none. The knobs will not be enough.
view: traffic

ships: api:v2
goal:
  - {say: No request fails or is cut, when: requestsHarmed = 0}
  - {say: It finishes in under a minute, when: duration < 1 min}

hints:
  - Step to the first failures. Is it a new Pod that fails them, or an old one?
  - A deleted Pod gets SIGTERM at once, and the gateway hears of it 3 s later.
  - In the editor, give the container a lifecycle.preStop that sleeps for longer than that.

solution:
  text: >-
    The gateway goes on sending to a deleted Pod for 3 s, and the Pod takes no request after
    SIGTERM. A preStop sleep holds the signal back until the gateway has caught up. It is the old
    Pods that need it.
  set:
    spec.template.spec.containers.0.lifecycle: {preStop: {sleep: {seconds: 5}}}
remember: >-
  Leaving the endpoints and getting SIGTERM are a race. A preStop sleep decides it.
