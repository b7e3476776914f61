<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-headroom">
    <comment>Headroom hand-over</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.headroom"/>
  </mime-type>
</mime-info>
