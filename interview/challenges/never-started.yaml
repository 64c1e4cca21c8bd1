format: 1
title: The Pod that never started
summary: "Medium · Find the cause. The new Pod has a node, an image and no log."
brief: >-
  Version 2 of checkout calls the new payment service. Its first Pod has been there for minutes, and
  has not logged a single line. Get v2 out.
hidesCause: true

ships: checkout:v2
goal:
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}

hints:
  - With no log, the container never ran. The kubelet says why in kubectl get events.
  - The event names an object. Look inside it with kubectl get -o yaml.
  - Compare the key that the Pod asks for with the keys that the ConfigMap has.

solution:
  text: >-
    The template asks for the key payments-url, and the ConfigMap spells it payments_url. The
    kubelet cannot build the environment, so it starts nothing. Mend either side.
  look:
    - run: kubectl get pods
      why: The container could not be created.
      shows: ["CreateContainerConfigError"]
    - run: kubectl describe pod POD
      why: The events name the missing key.
      shows: ["couldn't find key"]
    - run: kubectl get cm checkout -o yaml
      why: The ConfigMap spells it another way.
      shows: ["http://payments"]
  fix:
    - run: kubectl edit deploy checkout
      why: Ask for the key payments_url.
      from: "key: payments-url"
      to: "key: payments_url"
  verify:
    - run: kubectl rollout status deploy/checkout
      why: Wait until the cluster confirms it.
remember: >-
  CreateContainerConfigError comes before the container, so there is no log. The events name what is
  missing.
