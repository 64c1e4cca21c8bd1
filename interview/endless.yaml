# The pattern of the endless incidents; see docs/exercise-format.md. Every incident has the same
# objects and the same brief, so that neither tells its cause.
scenario: |
  format: 1
  title: ${title}
  nodes:
    - name: node
      count: ${nodes}
      labels: {pool: ${pool}}
      taints: [{key: dedicated, value: ${pool}, effect: NoSchedule}]
      allocatable: {cpu: "4", memory: 16Gi}
  objects:
    - apiVersion: v1
      kind: Service
      metadata: {name: ${name}}
      spec:
        selector: {app: ${name}}
        ports: [{port: 80, targetPort: ${port}}]
    - apiVersion: v1
      kind: ConfigMap
      metadata: {name: ${name}}
      data: {${setting}: "${value}", ${peer}_url: "http://${peer}"}
    - apiVersion: v1
      kind: ResourceQuota
      metadata: {name: team}
      spec:
        hard: {requests.cpu: "${quota}"}
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: ${name}}
      spec:
        replicas: ${replicas}
        paused: ${paused}
        strategy:
          rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
        progressDeadlineSeconds: 120
        selector:
          matchLabels: {app: ${name}}
        template:
          metadata:
            labels: {app: ${name}}
          spec:
            tolerations: [{key: dedicated, value: ${pool}, effect: NoSchedule}]
            containers:
              - name: ${name}
                image: ${name}:${old}
                envFrom: [{configMapRef: {name: ${name}}}]
                resources:
                  requests: {cpu: ${cpu}m, memory: ${limit}Mi}
                  limits: {memory: ${limit}Mi}
                readinessProbe:
                  httpGet: {path: /ready, port: ${port}}
                  periodSeconds: 2
                livenessProbe:
                  httpGet: {path: /healthz, port: ${port}}
  images:
    ${name}:${old}:
      {startSeconds: ${start}, drainSeconds: 4, port: ${port}, memory: ${usualMemory}Mi}
    ${name}:${new}:
      {startSeconds: ${newStart}, drainSeconds: 4, port: ${newPort}, memory: ${memory}Mi,
       faultAfterSeconds: 5${behaviour}}
    ${name}:${typo}: {fault: imagePull}
  traffic: {requestsPerSecond: 5, requestSeconds: 0.5}
  script:
    - at: 5
      run: >-
        kubectl patch deployment/${name} -p 'spec: {template: {spec: {${pod}
        containers: [{name: ${name}, image: "${name}:${tag}"${container}}]}}}'

common:
  format: 1
  title: ${title}
  summary: Find the cause.
  brief: >-
    The pipeline released ${name} ${new} three minutes ago, and you have been paged. Find out what
    is wrong, and get ${new} to the customers.
  hidesCause: true
  ships: ${name}:${new}
  parts:
    tag: ${new}
    newStart: ${start}
    newPort: ${port}
    memory: ${usualMemory}
    value: 4
    quota: 8
    paused: "false"
    behaviour: ""
    pod: ""
    container: ""
  solution:
    verify:
      - run: kubectl rollout status deploy/${name}
        why: Wait until the cluster confirms it.

# Codes are shared, and choose a cause by its place in this list.
causes:
  - parts:
      tag: '${typo}'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Compare the image in its events with the version that was to ship.
    solution:
      text: >-
        The tag was typed as ${typo}, and the registry has no such image.
      look:
        - run: kubectl get pods
          why: One new Pod cannot get its image.
          shows: ["ImagePull"]
        - run: kubectl describe pod POD
          why: The events name the tag.
          shows: ["${name}:${typo}"]
      fix:
        - run: kubectl set image deploy/${name} ${name}=${name}:${new}
          why: Set the right tag.
    remember: ImagePullBackOff means a wrong name or tag, or no right to pull.

  - parts:
      paused: 'true'
    hints:
      - Did the release make a new ReplicaSet? Try kubectl get rs.
      - Read the conditions of the Deployment.
    solution:
      text: >-
        Somebody left the Deployment paused, so it acts on no change to its template.
      look:
        - run: kubectl get deploy
          why: No Pod is up to date.
          shows: ["UP-TO-DATE", "0 updated"]
        - run: kubectl describe deploy ${name}
          why: A condition says that it is paused.
          shows: ["DeploymentPaused", "paused: true"]
      fix:
        - run: kubectl rollout resume deploy/${name}
          why: Let it act on the new template.
    remember: A paused Deployment accepts every change, and rolls out none.

  - parts:
      container: ', env: [{name: PEER_URL, valueFrom: {configMapKeyRef: {name: ${name}, key: ${peer}-url}}}]'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Compare the key in its events with those of the ConfigMap.
    solution:
      text: >-
        The template asks for the key ${peer}-url, and the ConfigMap spells it ${peer}_url.
      look:
        - run: kubectl describe pod POD
          why: The events name the missing key.
          shows: ["couldn't find key"]
        - run: kubectl get cm ${name} -o yaml
          why: The ConfigMap spells it another way.
          shows: ["http://${peer}"]
      fix:
        - run: kubectl edit deploy ${name}
          why: Ask for the key ${peer}_url.
          from: "key: ${peer}-url"
          to: "key: ${peer}_url"
    remember: CreateContainerConfigError leaves no log. The events name what is missing.

  - parts:
      value: '0'
      behaviour: ', rejectsEnv: {${setting}: "0"}'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Read kubectl logs --previous, and find where that variable is set.
    solution:
      text: >-
        The ConfigMap sets ${setting} to 0, which the new version refuses.
      look:
        - run: kubectl logs POD --previous
          why: Its last words name a variable.
          shows: ["invalid configuration"]
        - run: kubectl get cm ${name} -o yaml
          why: The value comes from here.
          shows: ["http://${peer}"]
      fix:
        - run: kubectl edit cm ${name}
          why: Set ${setting} to 4.
          from: "${setting}: \"0\""
          to: "${setting}: \"4\""
        - run: kubectl rollout restart deploy/${name}
          why: Do not wait out the back-off.
    remember: CrashLoopBackOff is a wait, not a cause. The previous log tells the cause.

  - parts:
      newStart: '${slowStart}'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Who stops the container, and how long does it wait first?
    solution:
      text: >-
        The new version needs ${slowStart} s to start, and the liveness probe gives up sooner.
      look:
        - run: kubectl logs POD --previous
          why: It did not crash. It was told to stop.
          shows: ["SIGTERM"]
        - run: kubectl describe pod POD
          why: The liveness probe gave up on it.
          shows: ["Liveness probe failed", "failed liveness probe"]
      fix:
        - run: kubectl edit deploy ${name}
          why: Add a startupProbe that allows 150 s.
          from: "livenessProbe:"
          to: "startupProbe:\n  httpGet: {path: /healthz, port: ${port}}\n  periodSeconds: 5\n  failureThreshold: 30\nlivenessProbe:"
    remember: A liveness probe cannot tell slow from dead. Give a slow start a startup probe.

  - parts:
      pod: 'tolerations: null,'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - How did the old Pods get onto those nodes? Compare the revisions.
    solution:
      text: >-
        The nodes are tainted, and the release dropped the toleration.
      look:
        - run: kubectl describe pod POD
          why: The nodes have a taint that it does not tolerate.
          shows: ["untolerated taint"]
        - run: kubectl rollout history deploy/${name} --revision=1
          why: The old template tolerated it.
          shows: ["Tolerations: dedicated", "key: dedicated"]
      fix:
        - run: kubectl rollout undo deploy/${name}
          why: Get the toleration back.
        - run: kubectl set image deploy/${name} ${name}=${name}:${new}
          why: Change the image and nothing else.
    remember: The events of a Pending Pod say which filter each node failed.

  - parts:
      quota: '${allCpu}m'
    hints:
      - A Pod that was never made has no events. Ask its ReplicaSet.
      - There is no room for one more Pod. Which bound lets an old one go first?
    solution:
      text: >-
        The running Pods use the whole quota, so the surge Pod is refused, and no old Pod may
        go.
      look:
        - run: kubectl get rs
          why: The new ReplicaSet wants a Pod and has none.
          shows: ["DESIRED CURRENT", "ReplicaFailure"]
        - run: kubectl get events
          why: The quota refuses that Pod.
          shows: ["exceeded quota"]
      fix:
        - run: kubectl edit deploy ${name}
          why: Set maxUnavailable to 1, to make room first.
          from: "maxUnavailable: 0"
          to: "maxUnavailable: 1"
    remember: A quota refuses a Pod before it exists, so the error is on the ReplicaSet.

  - parts:
      newPort: '${otherPort}'
      container: ', readinessProbe: {httpGet: {port: ${otherPort}}}, livenessProbe: {httpGet: {port: ${otherPort}}}'
    hints:
      - Every Pod is Ready. Does a request get through? Try kubectl exec with curl.
      - Compare the port in kubectl logs with that of the endpoints.
    solution:
      text: >-
        The new version and its probes moved to port ${otherPort}, and the Service still sends
        to ${port}.
      look:
        - run: kubectl logs POD
          why: The program listens on ${otherPort}.
          shows: ["listening on port ${otherPort}", ":${otherPort}/ready", "port: ${otherPort}", "0.0.0.0:${otherPort}"]
        - run: kubectl describe service ${name}
          why: The Service sends to ${port}.
          shows: ["TargetPort: ${port}", "ENDPOINTS AGE ${name}", "IPv4 ${port}"]
      fix:
        - run: kubectl edit service ${name}
          why: Set targetPort to ${otherPort}.
          from: "targetPort: ${port}"
          to: "targetPort: ${otherPort}"
      verify:
        - run: kubectl exec POD -- curl -si ${name}
          why: Ready proves nothing here. Send a request.
          shows: ["200", "${name}:${new}: ok"]
    remember: Ready says nothing of the path that a request takes.

  - parts:
      container: ', readinessProbe: {httpGet: {port: ${otherPort}}}'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Compare the port in its events with the one in its log.
    solution:
      text: >-
        The readiness probe asks port ${otherPort}, and the program listens on ${port}.
      look:
        - run: kubectl describe pod POD
          why: The readiness probe is refused on ${otherPort}.
          shows: ["Readiness probe failed"]
        - run: kubectl logs POD
          why: The program listens on ${port}.
          shows: ["listening on port ${port}", "0.0.0.0:${port}"]
      fix:
        - run: kubectl edit deploy ${name}
          why: Point the probe at ${port}.
          from: "port: ${otherPort}"
          to: "port: ${port}"
    remember: A refused probe means that nothing listens there.

  - parts:
      memory: '${moreMemory}'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Read its Last State, and then its limits.
    solution:
      text: >-
        The new version uses ${moreMemory}Mi, and its limit is ${limit}Mi.
      look:
        - run: kubectl describe pod POD
          why: It was OOMKilled, at a limit of ${limit}Mi.
          shows: ["OOMKilled"]
      fix:
        - run: kubectl set resources deploy/${name} --requests=memory=${doubleLimit}Mi --limits=memory=${doubleLimit}Mi
          why: Give it room, and keep a limit.
    remember: OOMKilled is the memory limit at work. Size the limit; do not remove it.

  - parts:
      pod: 'nodeSelector: {pool: ${pool}-v2},'
    hints:
      - Begin with kubectl get pods, and describe the one that differs.
      - Compare its node selector with kubectl get nodes --show-labels.
    solution:
      text: >-
        The release selects the pool ${pool}-v2, and no node has that label.
      look:
        - run: kubectl describe pod POD
          why: No node matches its selector.
          shows: ["didn't match Pod's node"]
        - run: kubectl get nodes -L pool
          why: Every node is in the pool ${pool}.
          shows: ["VERSION POOL", "kubernetes.io/hostname"]
      fix:
        - run: kubectl edit deploy ${name}
          why: Select the pool ${pool}.
          from: "pool: ${pool}-v2"
          to: "pool: ${pool}"
    remember: A nodeSelector is a filter. If no node has the label, the Pod waits for ever.
