<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="siteplan">
  <schema id="org.siteplan.Siteplan" path="/org/siteplan/Siteplan/">
    <key name="window-size" type="(ii)">
      <default>(1360, 860)</default>
      <summary>Width and height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>true</default>
      <summary>Whether the sidebar is shown</summary>
    </key>
    <key name="show-tables" type="b">
      <default>false</default>
      <summary>Whether the tables are shown</summary>
    </key>
    <key name="show-timeline" type="b">
      <default>false</default>
      <summary>Whether the timeline is shown</summary>
    </key>
    <key name="show-graph" type="b">
      <default>false</default>
      <summary>Whether the graph is shown</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>URIs of the files last opened or saved, the latest first</summary>
    </key>
  </schema>
</schemalist>
