<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-siteplan+json">
    <comment>Siteplan document</comment>
    <comment xml:lang="de">Siteplan-Dokument</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="org.siteplan.Siteplan"/>
    <glob pattern="*.siteplan.json" weight="60"/>
  </mime-type>
</mime-info>
