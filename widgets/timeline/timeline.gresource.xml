<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/panels">
    <file preprocess="xml-stripblanks">sp-timeline-pane.ui</file>
  </gresource>
</gresources>
