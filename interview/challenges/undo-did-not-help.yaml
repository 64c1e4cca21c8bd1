format: 1
title: The undo did not help
summary: "Hard · Find the cause. Somebody rolled back, and it is still failing."
brief: >-
  After two releases in a row, the feed began to fail. The engineer on call ran kubectl rollout
  undo, saw the Pods turn Ready and went back to bed. It is failing again. Restore a version that
  works.
hidesCause: true
handOverSeconds: 320

ships: feed:v1
shipsAs: A version that works serves on every replica

hints:
  - kubectl describe pod shows how each container last ended, and which image it runs.
  - kubectl rollout history deployment/feed, with --revision, shows what there is to go back to.
  - A plain undo goes back one revision, and a second undo returns. Name the one that you want.

solution:
  text: >-
    v2 and v3 both leak memory until they are killed, whatever the limit; v2 only takes longer, so
    its rollout completed. The undo went from v3 to v2, and another would go to v3 again. Revision 1
    is the last good one.
  look:
    - run: kubectl describe pod POD
      why: v2 runs out of memory too.
      shows: ["OOMKilled"]
    - run: kubectl rollout history deploy/feed --revision=1
      why: Revision 1 is the one before both releases.
      shows: ["feed:v1"]
  fix:
    - run: kubectl rollout undo deploy/feed --to-revision=1
      why: Name the revision.
  verify:
    - run: kubectl rollout status deploy/feed
      why: Wait until the cluster confirms it.
remember: >-
  Undo means the previous revision, not the last good one. Read the history, and use --to-revision.
