format: 1
title: A longer sleep did not help
summary: "Hard · Meet a goal. Each release behind a cloud load balancer ends in an outage."
brief: >-
  Every release fails requests for about half a minute, just after kubectl reports success. The team
  has raised the preStop sleep to 20 s, and nothing changed. Make no request fail.
view: traffic

ships: tickets:v2
goal:
  - {say: No request fails or is cut, when: requestsHarmed = 0}
  - {say: It finishes in under two minutes, when: duration < 2 min}

hints:
  - Step to the first failures. Which Pods does the load balancer send to then?
  - It takes 40 s to register a Pod, and the rollout goes on as soon as that Pod is Ready.
  - In the editor, add readinessGates to the Pod's spec, with the condition named under gates.

solution:
  text: >-
    The load balancer drops the old Pods before it has registered the new ones, and no sleep keeps a
    deleted Pod on its list. With a readiness gate, a new Pod is not Ready until it is registered, so
    the old one stays until then.
  set:
    spec.template.spec.readinessGates: [{conditionType: example.com/in-load-balancer}]
remember: >-
  A load balancer that adds Pods late needs a readiness gate. One that drops them late needs a
  preStop sleep.
