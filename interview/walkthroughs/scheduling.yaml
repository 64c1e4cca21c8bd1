format: 1
title: How does a Pod get its node?
summary: Filter, score and bind, and what Pending means.
scenario: filter-score-bind

answer:
  - title: The ReplicaSet creates a Pod with no `nodeName`
    say: Until it gets one, it is Pending.
    from: podCreated
    show: [deployment, replicaSets, scheduler, nodes, resources]
  - title: The scheduler first filters the nodes
    say: >-
      It checks resource `requests`, taints, affinity and ports. Here {feasibleNodes} of {nodes}
      pass.
    from: podBound
    phase: filter
    show: [deployment, replicaSets, scheduler, nodes, resources]
  - title: Then it scores those that are left
    say: It prefers free room and an even spread. {node} wins by {score} to {runnerUpScore}.
    from: podBound
    phase: score
    show: [deployment, replicaSets, scheduler, nodes, resources]
  - title: It binds the Pod to the winner
    say: The kubelet there starts it.
    from: podBound
    phase: bind
    show: [deployment, replicaSets, scheduler, nodes, resources]
  - title: If no node passes, the Pod stays Pending
    say: A `FailedScheduling` event gives the reasons.
    from: podUnschedulable
    phase: filter
    show: [deployment, replicaSets, scheduler, nodes, resources]

followUps:
  - ask: Does it look at what Pods really use?
    say: No, only at `requests`. An idle node is full if its Pods have requested all of it.
    from: podBound
    view: scheduler
    phase: filter
  - ask: Why does the second Pod go elsewhere?
    say: >-
      By default it prefers to spread similar Pods out. Here `{decidingPlugin}` gives {node} the
      lead.
    from: {event: podBound, occurrence: 2}
    view: scheduler
    phase: score
    when: decidingPlugin = PodTopologySpread
  - ask: Will it move a Pod to a better node later?
    say: No, a Pod is bound once. To move, it must be deleted and replaced.

traps:
  - The scheduler starts nothing. It writes a node name, and the kubelet does the rest.
  - >-
    A toleration allows a node, but does not send the Pod there. That takes a nodeSelector or
    affinity.
