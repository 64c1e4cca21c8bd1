format: 1
title: All green, and down
summary: "Hard · Find the cause. The rollout succeeded, and every request fails."
brief: >-
  Portal v2 rolled out without a hitch, and all four Pods are Ready. Since then, every customer gets
  an error. v2 closes a security hole, so it has to stay.
hidesCause: true

ships: portal:v2

hints:
  - >-
    Ready Pods and failing requests: look between them. Try kubectl describe service portal.
  - The Service has endpoints. Which port do they name, and what does kubectl logs say?
  - v2 moved to another port, and its probe moved with it. What did not?

solution:
  text: >-
    v2 listens on 9090. Its readiness probe was changed to match, so the Pods are Ready, but the
    Service still sends to 8080. A named port would have let both versions serve side by side.
  look:
    - run: kubectl logs POD
      why: The program listens on 9090.
      shows: ["listening on port 9090", ":9090/ready", "port: 9090", "0.0.0.0:9090"]
    - run: kubectl describe service portal
      why: The Service sends to 8080.
      shows: ["TargetPort: 8080", "ENDPOINTS AGE portal", "IPv4 8080"]
  fix:
    - run: kubectl edit service portal
      why: Set targetPort to 9090.
      from: "targetPort: 8080"
      to: "targetPort: 9090"
  verify:
    - run: kubectl exec POD -- curl -si portal
      why: Ready proves nothing here. Send a request.
      shows: ["200", "portal:v2: ok"]
remember: >-
  Ready means that the probe passes. It says nothing of the path that a request takes.
