format: 1
title: How does a Pod get its node?
summary: Filter, score and bind, and what Pending means.
scenario: filter-score-bind

answer:
  - say: >-
      The ReplicaSet creates the Pod with no node, and the scheduler picks it up.
    from: podCreated
  - say: >-
      First it filters: free resources, taints, affinity, ports. Here {feasibleNodes} of {nodes}
      nodes pass.
    from: podBound
    view: scheduler
    part: filter
  - say: >-
      Then it scores those, mostly on room and spread: {node} beats {runnerUp} by {score} to
      {runnerUpScore}.
    from: podBound
    view: scheduler
    part: score
  - say: >-
      It binds the Pod to the winner, and the kubelet there pulls the image and starts it.
    from: podBound
    view: scheduler
  - say: >-
      If no node passes, the Pod stays Pending, and its events give a reason for each node.
    from: podUnschedulable
    view: scheduler

followUps:
  - ask: Does it look at what Pods really use?
    say: >-
      No, only at requests. An idle node is full if its Pods have requested all of it.
    from: podBound
    view: scheduler
    part: filter
  - ask: Why does the second Pod go elsewhere?
    say: >-
      By default the scheduler prefers to spread a ReplicaSet. Here {decidingPlugin} gives {node}
      the lead.
    from: {event: podBound, occurrence: 2}
    view: scheduler
    part: score
    when: decidingPlugin = PodTopologySpread
  - ask: Will it move a Pod to a better node later?
    say: >-
      Never. A Pod is bound once. To move, it must be deleted and replaced.

traps:
  - The scheduler starts nothing. It writes a node name, and the kubelet does the rest.
  - A toleration allows a node and does not attract to it. That takes a selector or affinity.
