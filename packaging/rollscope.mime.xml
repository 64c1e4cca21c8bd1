<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rollscope-scenario+json">
    <comment>Rollscope scenario</comment>
    <sub-class-of type="application/json"/>
    <icon name="rollscope"/>
    <glob pattern="*.scenario.json"/>
  </mime-type>
  <mime-type type="application/x-rollscope-scenario+yaml">
    <comment>Rollscope scenario</comment>
    <sub-class-of type="application/x-yaml"/>
    <icon name="rollscope"/>
    <glob pattern="*.scenario.yaml"/>
    <glob pattern="*.scenario.yml"/>
  </mime-type>
  <mime-type type="application/x-rollscope-course+yaml">
    <comment>Rollscope course</comment>
    <sub-class-of type="application/x-yaml"/>
    <icon name="rollscope"/>
    <glob pattern="*.course.yaml"/>
    <glob pattern="*.course.yml"/>
  </mime-type>
</mime-info>
