<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan">
    <file preprocess="xml-stripblanks">sp-banner.ui</file>
    <file preprocess="xml-stripblanks">sp-menus.ui</file>
    <file preprocess="xml-stripblanks">sp-prompt.ui</file>
    <file preprocess="xml-stripblanks">sp-shortcuts.ui</file>
    <file preprocess="xml-stripblanks">sp-sidebar.ui</file>
    <file preprocess="xml-stripblanks">sp-status-line.ui</file>
    <file preprocess="xml-stripblanks">sp-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.siteplan.Siteplan.svg">../data/icons/org.siteplan.Siteplan.svg</file>
  </gresource>
</gresources>
