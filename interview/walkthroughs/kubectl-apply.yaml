format: 1
title: What happens when you run kubectl apply?
summary: From the API server to a Pod that serves.
scenario: first-rollout

answer:
  - title: kubectl sends my manifest to the API server
    say: It authenticates, authorizes, runs admission, and stores the Deployment in etcd.
    from: templateChanged
    show: [deployment, nodes, service]
  - title: The Deployment controller makes a ReplicaSet for the new template
    say: The ReplicaSet controller creates a Pod. With no node yet, it is Pending.
    from: podCreated
    show: [deployment, replicaSets, scheduler, nodes, service]
    highlight: [deployment, replicaSet v2, pods v2]
  - title: The scheduler binds the Pod to a node
    say: It filters, then scores.
    from: podBound
    phase: bind
    show: [deployment, replicaSets, scheduler, nodes, service]
  - title: That node's kubelet starts it
    say: The container runtime pulls the image and runs it.
    from: {event: podBound, after: 5}
    show: [deployment, replicaSets, scheduler, nodes, service]
    highlight: [node, pods v2]
    labels: [{on: pods v2, text: "kubelet: start the container"}]
  - title: The readiness probe passes
    say: The Pod joins the Service's EndpointSlice, and gets traffic.
    from: {event: podReady, of: v2}
    show: [deployment, replicaSets, scheduler, nodes, service]
    highlight: [pods v2, service]

followUps:
  - ask: What happens to the old Pods?
    say: >-
      As new Pods become available, the controller scales the old ReplicaSet down, within `maxSurge`
      and `maxUnavailable`.
    from: podDeleted
    show: [deployment, replicaSets, scheduler, nodes, service]
  - ask: Do these components call each other?
    say: >-
      No. Each watches the API server and writes its result there, and only the API server talks to
      etcd.
  - ask: How does apply know what to change?
    say: >-
      It compares my file, the live object and the last applied configuration, and sends a patch.
      Server-side apply tracks an owner for each field instead.

traps:
  - >-
    kubectl returns as soon as the object is stored. Use kubectl rollout status to wait for the
    Pods.
  - Only a change to the Pod template starts a rollout. Applying the same file again does nothing.
