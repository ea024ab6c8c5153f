<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/tables">
    <file preprocess="xml-stripblanks">sp-table.ui</file>
    <file preprocess="xml-stripblanks">sp-tables.ui</file>
  </gresource>
</gresources>
