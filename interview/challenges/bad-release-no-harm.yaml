format: 1
title: A bad release that harms nobody
summary: "Medium · Meet a goal. You cannot stop the release, only its damage."
brief: >-
  v2 is broken: it starts and never serves. Somebody will release it all the same. Set the
  Deployment up so that no customer notices.
view: traffic

goal:
  - {say: No request fails or is cut, when: requestsHarmed = 0}
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}
  - {say: Kubernetes reports the rollout as stalled, when: outcome = stalled}

hints:
  - The rollout completes at once. Why does Kubernetes think that v2 is fine?
  - With no readiness probe, a container is Ready as soon as it starts.
  - On the defaults, one old Pod goes before any new one is Ready.

solution:
  text: >-
    A readiness probe keeps requests away from v2 and stops the rollout there. maxUnavailable 0
    keeps all four old Pods until a new one is available, which is never.
  set:
    spec.template.spec.containers.0.readinessProbe:
      httpGet: {path: /ready, port: 8080}
    spec.strategy: {rollingUpdate: {maxUnavailable: 0}}
remember: >-
  A readiness probe and maxUnavailable 0 turn a bad release from an outage into a stalled rollout.
