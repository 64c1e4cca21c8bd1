# In the order of the Interview page. Progress files hold these names, so they never change.
walkthroughs:
  - kubectl-apply
  - rolling-update
  - bounds
  - recreate
  - scheduling
  - broken-release
  - automatic-rollback
  - undo
  - probes
  - six-desired-four-ready
  - rollout-time
  - gpu-budget
  - blue-green-canary
  - termination
  - disruption-budget
  - config-change
  - stuck-rollout

challenges:
  - friday-release
  - nothing-happened
  - running-not-ready
  - one-minute
  - one-disk
  - never-started
  - up-and-down
  - last-words
  - works-on-my-laptop
  - bad-release-no-harm
  - not-one-request
  - unfinished-uploads
  - idle-gpus
  - no-new-pods
  - undo-did-not-help
  - all-green
  - longer-sleep
  - ten-gpus
  - long-streams
