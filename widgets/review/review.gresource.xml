<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/panels">
    <file preprocess="xml-stripblanks">sp-graph-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-remarks-panel.ui</file>
  </gresource>
</gresources>
