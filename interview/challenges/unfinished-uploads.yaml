format: 1
title: Unfinished uploads
summary: "Medium · Meet a goal. Each release cuts uploads, long before the grace period ends."
brief: >-
  An upload takes 15 s and goes to storage through a tunnel. The program finishes its uploads before
  it exits, and has 60 s to do so. Still, each release cuts some. Make it none. The knobs will not be
  enough.
view: traffic

ships: photos:v2
goal:
  - {say: No request fails or is cut, when: requestsHarmed = 0}
  - {say: It finishes in under a minute, when: duration < 1 min}

hints:
  - Step to the first uploads that are cut. How long after the Pod's deletion is that?
  - The Pod has two containers. Click it, and see when each one exits.
  - "In the editor, move the tunnel to initContainers, with restartPolicy: Always."

solution:
  text: >-
    Both containers get SIGTERM together, and the tunnel exits 1 s later, under the uploads that need
    it. As a native sidecar it gets SIGTERM only when the program has exited. It is the old Pods that
    need the change.
  set:
    spec.template.spec.containers:
      - name: photos
        image: photos:v1
        readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 1}
    spec.template.spec.initContainers:
      - {name: tunnel, image: "tunnel:v4", restartPolicy: Always}
remember: >-
  Ordinary containers stop together. A native sidecar stops after them.
