format: 1
title: Every key of format 1
description: Nothing in this file may ever be refused, or reported as unknown.
focus: default/web
until: 400
linkGigabytesPerSecond: 2
nodes:
  - name: node
    count: 3
    allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2, pods: 20}
    labels: {pool: main}
  - name: spare
    allocatable: {cpu: 1, memory: 1Gi}
    taints: [{key: spare, effect: NoSchedule}]
    unschedulable: true
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: web
              image: web:v1
              resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}
              readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 1}
images:
  web:v1: {pullSeconds: 1, startSeconds: 4, drainSeconds: 2, dependency: db}
  web:v2:
    startSeconds: 6
    listenSeconds: 1
    warmSeconds: 2
    coldSlowdown: 2
    modelGigabytes: 4
    port: 8080
    rejectsEnv: {MODE: typo}
    probePaths: {/a: listening, /ready: loaded, /b: warm, /c: dependency}
  web:v3: {fault: crash, faultAfterSeconds: 2}
  web:v4: {fault: errors, errorRate: 0.5}
  web:v5: {fault: neverReady, exclusive: leader}
  web:v6: {fault: imagePull}
  web:v7: {fault: oom}
  web:v8: {fault: none}
files:
  settings.yaml:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {MODE: fast}}
traffic:
  requestsPerSecond: 2
  requestSeconds: 0.5
  podConcurrency: 8
  queueTimeoutSeconds: 5
  endpointLagSeconds: 1
  retries: 1
  tokens: 10
  firstTokenSeconds: 0.1
guards:
  windowSeconds: 5
  healthyWindows: 1
  errorTolerance: 0.1
  failingWindows: 2
  maxQueue: 50
  maxReadySeconds: 100
  graceShare: 0.9
script:
  - {at: 1, event: {dependencyAway: db}}
  - {at: 2, event: {dependencyBack: db}}
  - {at: 3, run: kubectl apply -f settings.yaml}
  - {at: 5, run: "kubectl set image deployment/web web=web:v2"}
  - {at: 100, event: {load: 4}}
  - {at: 110, event: {nodeLost: node-3}}
  - {at: 120, event: {nodeBack: node-3}}
  - {at: 130, event: {podHangs: web}}
  - {at: 140, event: {imageDeleted: "web:v1"}}
tracks:
  - name: Whole
  - name: Stalled
    patch: {spec: {progressDeadlineSeconds: 60}}
    objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]
    nodes: [{name: only, allocatable: {cpu: 8, nvidia.com/gpu: 2}}]
    images: {"web:v1": {}, "web:v2": {}}
    script: [{at: 5, run: "kubectl set image deployment/web web=web:v2"}]
    files: {}
    traffic: null
    guards: null
    focus: web
    until: 100
    linkGigabytesPerSecond: 1
lesson:
  question: Does it still open?
  chapters:
    - {title: The start, from: start, view: pods, text: "{ready|Pod} and {{ a brace }}"}
    - title: "{ready v2|Pod is|Pods are} new"
      from: {event: podReady, of: v2, occurrence: last, track: Whole}
      track: Whole
      view: scheduler
      text: "{ready?it|they}, {budgetSurge|}, {start * replicas / maxSurge + drain - preStop}"
      when: [outcome of Stalled = stalled and ready >= 1, duration < 20 min, downtime <= 5 s]
    - {title: Capacity, from: {event: podBound, occurrence: 2}, view: capacity}
    - {title: Traffic, from: rolloutComplete, view: traffic}
    - {title: A tab, from: end, tab: requests}
    - {title: A tab, from: end, tab: queue}
    - {title: A tab, from: end, tab: latency}
    - {title: A tab, from: end, tab: firstToken}
    - {title: A tab, from: end, tab: tokenGap}
    - {title: A tab, from: end, tab: loadAndDrain}
    - {title: A tab, from: end, tab: held}
    - {title: A tab, from: end, tab: lanes}
    - {title: A tab, from: end, tab: budget}
    - {title: A tab, from: end, tab: whatIf}
    - {title: The end, from: end, view: history}
  predict:
    - ask: How many at most?
      before: templateChanged
      track: Whole
      view: pods
      answer: peakPods|Pod
      wrong: [replicas, 9]
      why: The ceiling is {ceiling}.
      when: strategy != Recreate
    - {ask: "Is it ever down?", answer: downtime > 0}
    - {before: podReady}
  remember:
    - It took {duration}.
    - {text: It completes., when: outcome = complete}
