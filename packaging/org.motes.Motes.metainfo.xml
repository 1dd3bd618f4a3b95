<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.motes.Motes</id>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND OFL-1.1</project_license>
  <name>Motes</name>
  <summary>A sandbox for emergent particle systems</summary>
  <description>
    <p>
      Drag a slider, stir with the mouse, and watch coral, creatures, silk, flocks and crowds come
      out of a few simple rules.
    </p>
    <ul>
      <li>Six models: attraction-repulsion, particle life, flocking, silk flow, swarms and crowds</li>
      <li>A timeline that goes back to any moment, and undo for everything</li>
      <li>Screenshots that reopen as the scene, and videos of any size</li>
      <li>A grid of live variants to breed new rules from</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.motes.Motes.desktop</launchable>
  <provides>
    <binary>motes</binary>
    <mediatype>application/x-motes-snapshot</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
