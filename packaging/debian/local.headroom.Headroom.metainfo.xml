<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.headroom.Headroom</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <name>Headroom</name>
  <summary>Dashboard for Microsoft Fabric capacity admins</summary>
  <description>
    <p>
      Headroom keeps years of a Fabric capacity's 30-second history on your own computer. It shows who was throttled
      and when, finds the cause, replays the load on another size, and exports the chart or a report.
    </p>
  </description>
  <launchable type="desktop-id">headroom.desktop</launchable>
  <provides>
    <binary>headroom</binary>
    <mediatype>application/x-headroom</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-08"/>
    <release version="0.1.0" date="2027-01-04"/>
  </releases>
</component>
