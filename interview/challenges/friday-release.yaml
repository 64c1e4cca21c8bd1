format: 1
title: The Friday release
summary: "Easy · Find the cause. A release has not finished, and everyone has gone home."
brief: >-
  A colleague released version 2.1.0 of the shop and went home. Minutes later, customers still see
  the old one. Get v2.1.0 out.
hidesCause: true

ships: shop:v2.1.0
goal:
  - {say: At least four Pods serve throughout, when: fewestServing >= 4}

hints:
  - Begin with kubectl get pods. One of them is not like the others.
  - kubectl describe pod NAME ends with its events. Tab completes the name.
  - Compare the image in those events with the version that was to ship, letter by letter.

solution:
  text: >-
    The tag was typed as v2.10, and the registry has no such image. The one new Pod never started,
    so no old Pod was allowed to go. Set the right tag.
  look:
    - run: kubectl get pods
      why: One new Pod cannot get its image.
      shows: ["ImagePull"]
    - run: kubectl describe pod POD
      why: The events name the tag that was asked for.
      shows: ["shop:v2.10"]
  fix:
    - run: kubectl set image deploy/shop shop=shop:v2.1.0
      why: Set the right tag.
  verify:
    - run: kubectl rollout status deploy/shop
      why: Wait until the cluster confirms it.
remember: >-
  ImagePullBackOff means a wrong name or tag, or no right to pull. The events say which.
