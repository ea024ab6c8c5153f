<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/panels">
    <file>panels.css</file>
    <file preprocess="xml-stripblanks">sp-artifact-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-artifact-tree.ui</file>
    <file preprocess="xml-stripblanks">sp-comparison-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-cost-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-inspector.ui</file>
    <file preprocess="xml-stripblanks">sp-matmul-dialog.ui</file>
    <file preprocess="xml-stripblanks">sp-optimize-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-reshape-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-target-chooser.ui</file>
  </gresource>
</gresources>
