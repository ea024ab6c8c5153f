<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan">
    <file alias="sp-banner.ui" preprocess="xml-stripblanks">parts/sp-banner.ui</file>
    <file alias="sp-menus.ui" preprocess="xml-stripblanks">window/sp-menus.ui</file>
    <file alias="sp-operations-dialog.ui" preprocess="xml-stripblanks">parts/sp-operations-dialog.ui</file>
    <file alias="sp-prompt.ui" preprocess="xml-stripblanks">parts/sp-prompt.ui</file>
    <file alias="sp-shortcuts.ui" preprocess="xml-stripblanks">window/sp-shortcuts.ui</file>
    <file alias="sp-sidebar.ui" preprocess="xml-stripblanks">parts/sp-sidebar.ui</file>
    <file alias="sp-status-line.ui" preprocess="xml-stripblanks">parts/sp-status-line.ui</file>
    <file alias="sp-window.ui" preprocess="xml-stripblanks">window/sp-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.siteplan.Siteplan.svg">../data/icons/org.siteplan.Siteplan.svg</file>
  </gresource>
</gresources>
