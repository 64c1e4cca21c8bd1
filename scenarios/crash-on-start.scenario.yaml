format: 1
title: A release that crashes on start
description: >-
  v2 exits a second after every start. How many old Pods are left to serve depends only on the
  strategy, until someone undoes it.

nodes:
  - name: node-1
    allocatable: {cpu: 8, memory: 32Gi}

objects:
  - apiVersion: v1
    kind: Service
    metadata:
      name: api
    spec:
      selector: {app: api}
      ports:
        - {port: 80, targetPort: 8080}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
    spec:
      replicas: 4
      strategy:
        type: RollingUpdate
        rollingUpdate:
          maxSurge: 1
          maxUnavailable: 0
      selector:
        matchLabels: {app: api}
      template:
        metadata:
          labels: {app: api}
        spec:
          containers:
            - name: api
              image: api:v1
              resources:
                requests: {cpu: 250m, memory: 256Mi}
              readinessProbe:
                httpGet: {path: /ready, port: 8080}
                periodSeconds: 1

images:
  api:v1: {pullSeconds: 8, startSeconds: 10, drainSeconds: 4}
  api:v2: {pullSeconds: 8, startSeconds: 10, drainSeconds: 4, fault: crash}

# The load needs 16 slots. Four Pods have 20, and three have 15.
traffic: {requestsPerSecond: 32, requestSeconds: 0.5, podConcurrency: 5, queueTimeoutSeconds: 1}

script:
  - {at: 5, run: "kubectl set image deployment/api api=api:v2"}
  - {at: 60, run: "kubectl rollout undo deployment/api"}
until: 90

tracks:
  - name: Surge 1, unavailable 0
  - name: The defaults
    patch:
      spec:
        strategy:
          rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
  - name: Recreate
    patch:
      spec:
        strategy: {type: Recreate, rollingUpdate: null}

lesson:
  question: Who keeps serving while the new version crashes?
  chapters:
    - title: A crash ahead
      view: traffic
      text: >-
        Start with the first track: v2 will exit just after every start. It takes {podsForLoad} of
        the {replicas|Pod} to carry the load.
      when: fault v2 = crash and podsForLoad <= replicas and fault v2 of The defaults = crash
    - title: Some old Pods are gone already
      from: podDeleted
      track: The defaults
      text: >-
        You may hear that all the old Pods keep serving if the new version fails. On the defaults,
        {ready v1} of {replicas} are left before v2 has even started.
      when:
        - ready v2 = 0 and ready v1 < replicas and maxSurgeWritten = 25%
        - maxUnavailableWritten = 25%
    - title: The crash loop
      from: containerRestarted
      track: Surge 1, unavailable 0
      text: >-
        The kubelet restarts the container, with ever longer waits. No new Pod turns Ready, so each
        rollout stays where it is.
      when:
        - fault v2 = crash and readinessProbe != none and start v2 > 1 s
        - fault v2 of The defaults = crash and fault v2 of Recreate = crash
        - readinessProbe of The defaults != none and readinessProbe of Recreate != none
    - title: Undo
      from: {event: command, occurrence: 2}
      track: Recreate
      text: >-
        v1's image is still on the node, so nothing is pulled. But every old Pod that was stopped
        needs {start v1} to start again.
      when: ready v1 < replicas
  predict:
    - ask: >-
        v2 will never be Ready. On the default bounds, how many of the {replicas|Pod} will keep
        serving?
      before: templateChanged
      track: The defaults
      answer: fewestReady
      why:
        text: >-
          maxUnavailable comes to {maxUnavailable}. That many go at the very start, and nothing
          takes their place.
        when: maxUnavailable > 0
      when:
        - fault v2 = crash and readinessProbe != none and start v2 > 1 s and maxSurgeWritten = 25%
        - maxUnavailableWritten = 25%
  remember:
    - text: >-
        maxUnavailable decides what you keep in a bad release:
        {fewestReady of Surge 1, unavailable 0|Pod} with maxUnavailable 0,
        {fewestReady of The defaults} on the defaults, and {fewestReady of Recreate} with Recreate.
      when:
        - readinessProbe != none and start v2 > 1 s and maxUnavailable of Surge 1, unavailable 0 = 0
        - maxUnavailableWritten of The defaults = 25% and strategy of Recreate = Recreate
        - fault v2 of Surge 1, unavailable 0 = crash and fault v2 of The defaults = crash
        - fault v2 of Recreate = crash
    - text: >-
        Users felt the difference: {requestsHarmed of Surge 1, unavailable 0},
        {requestsHarmed of The defaults} and {requestsHarmed of Recreate} requests failed.
      when: requestsHarmed of Recreate > requestsHarmed of Surge 1, unavailable 0
