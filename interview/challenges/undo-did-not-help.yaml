format: 1
title: The undo did not help
summary: "Hard · Find the cause. Somebody rolled back, and it is still failing."
brief: >-
  After two releases in a row, the feed began to fail. The engineer on call ran kubectl rollout
  undo, saw the Pods turn Ready and went back to bed. It is failing again. Restore a version that
  works.
hidesCause: true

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
  run:
    - kubectl rollout undo deployment/feed --to-revision=1
remember: >-
  Undo means the previous revision, not the last good one. Read the history, and use --to-revision.
