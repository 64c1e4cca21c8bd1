<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.rollscope.Rollscope</id>
  <name>Rollscope</name>
  <summary>See how Kubernetes rolls out a release, step by step</summary>
  <metadata_license>FSFAP</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Rollscope simulates how a Deployment rolls out and explains each step. Play it, step it
      forwards and back, or open a manifest of your own. It needs no cluster.
    </p>
    <ul>
      <li>RollingUpdate beside Recreate, a stalled release and its undo</li>
      <li>The scheduler's filter, score and bind, and who holds each GPU</li>
      <li>Lessons to present in class, and drills for an interview</li>
      <li>Export as PNG, SVG, a PDF handout, an animated GIF or CSV</li>
    </ul>
  </description>
  <launchable type="desktop-id">rollscope.desktop</launchable>
  <provides>
    <binary>rollscope</binary>
    <mediatype>application/x-rollscope-scenario+json</mediatype>
    <mediatype>application/x-rollscope-scenario+yaml</mediatype>
    <mediatype>application/x-rollscope-course+yaml</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
