format: 1
title: Blue/green or canary?
summary: Two ways to release that a Deployment does not have.
scenario: four-strategies

answer:
  - title: Blue/green runs a whole second Deployment
    say: That costs {extraPods|extra Pod}. This v2 is faulty.
    from: {event: podReady, of: v2, after: 2}
    tracks: [Blue/green]
    show: [deployment, nodes, service]
    highlight: [pods v2]
  - title: I switch the Service's `selector`
    say: Everyone moves at once, and I can switch back as quickly.
    from: {event: command, occurrence: 2}
    tracks: [Blue/green]
    show: [deployment, nodes, service]
  - title: But the fault reaches every user
    say: Here {requestsHarmed|request fails|requests fail}.
    from: end
    tracks: [Blue/green]
    view: traffic
    show: [requests]
  - title: A canary adds one new Pod to the same Service
    say: It gets a small share of real traffic.
    from: {event: podReady, of: v2, after: 10}
    tracks: [Canary]
    show: [deployment, nodes, service]
    highlight: [pods v2, service]
  - title: The same bad release fails only {requestsHarmed|request}
    say: So I pick canary to limit the damage, and blue/green when versions must not share traffic.
    from: end
    tracks: [Blue/green, Canary]
    track: Canary
    view: traffic
    show: [requests]
    when: requestsHarmed < requestsHarmed of Blue/green

followUps:
  - ask: How fast is a rollback?
    say: >-
      Blue/green takes {rollbackTime}, since the old Pods still run. Undoing a rolling update takes
      {rollbackTime of RollingUpdate}, since they must start again.
    from: end
    tracks: [RollingUpdate, Blue/green]
    track: Blue/green
    view: traffic
    show: [requests]
  - ask: How do you send exactly one percent to the canary?
    say: >-
      A Service splits by the number of Pods, so that would take a hundred. For weights, I use a
      gateway or a mesh.
    from: {event: podReady, of: v2, after: 10}
    tracks: [Canary]
    show: [deployment, nodes, service]
    highlight: [pods v2, service]
  - ask: Is a rolling update a canary?
    say: No. It goes on as soon as Pods are Ready, and never looks at their errors.
    from: {event: rolloutComplete, after: 30}
    tracks: [RollingUpdate]
    view: traffic
    show: [requests]

traps:
  - >-
    Neither is a Deployment strategy. There are only RollingUpdate and Recreate; these take two
    Deployments or a tool.
  - Both versions usually share one database, so switching back does not undo a migration.
