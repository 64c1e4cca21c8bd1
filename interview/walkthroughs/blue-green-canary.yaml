format: 1
title: Blue/green or canary?
summary: Two ways to release that a Deployment does not have.
scenario: four-strategies

answer:
  - say: >-
      Blue/green runs a whole second copy, so it costs {extraPods|extra Pod}.
    from: {event: podReady, of: v2}
    track: Blue/green
  - say: >-
      I switch the Service selector, and everyone moves at once. Switching back is just as quick,
      but until then a bad version hits every user.
    from: {event: command, occurrence: 2}
    track: Blue/green
    view: traffic
  - say: >-
      A canary puts one new Pod behind the same Service, so it gets a small share of real traffic.
    from: {event: podReady, of: v2}
    track: Canary
    view: traffic
  - say: >-
      The same bad release harms {requestsHarmed|request}, against {requestsHarmed of Blue/green}.
      So I pick canary to limit the damage, and blue/green when versions must not mix.
    from: end
    track: Canary
    view: traffic
    when: requestsHarmed < requestsHarmed of Blue/green

followUps:
  - ask: Which rolls back faster?
    say: >-
      Blue/green takes {rollbackTime}, since the old Pods still run. Undoing a rolling update takes
      {rollbackTime of RollingUpdate}, since they must start again.
    from: {event: command, occurrence: 3}
    track: Blue/green
    view: traffic
  - ask: How do you send exactly one percent to the canary?
    say: >-
      A Service splits by the number of Pods, so that would take a hundred. For weights, use a
      gateway or a mesh.
  - ask: Is a rolling update a canary?
    say: >-
      No. It goes on as soon as Pods are Ready, and never looks at their errors.
    from: rolloutComplete
    track: RollingUpdate
    view: traffic

traps:
  - >-
    Neither is a Deployment strategy. There are only RollingUpdate and Recreate; these take two
    Deployments or a tool.
  - Both colours usually share one database, so switching back does not undo a migration.
