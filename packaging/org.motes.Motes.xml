<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-motes-snapshot">
    <comment>Motes snapshot</comment>
    <icon name="org.motes.Motes"/>
    <glob pattern="*.motes"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89MOTES\r\n"/>
    </magic>
  </mime-type>
</mime-info>
