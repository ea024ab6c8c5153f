<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/panels">
    <file>panels.css</file>
    <file alias="sp-artifact-panel.ui" preprocess="xml-stripblanks">artifact/sp-artifact-panel.ui</file>
    <file alias="sp-artifact-tree.ui" preprocess="xml-stripblanks">artifact/sp-artifact-tree.ui</file>
    <file preprocess="xml-stripblanks">sp-comparison-panel.ui</file>
    <file preprocess="xml-stripblanks">sp-cost-panel.ui</file>
    <file alias="sp-inspector.ui" preprocess="xml-stripblanks">inspector/sp-inspector.ui</file>
    <file preprocess="xml-stripblanks">sp-generator-dialog.ui</file>
    <file alias="sp-optimize-panel.ui" preprocess="xml-stripblanks">optimize/sp-optimize-panel.ui</file>
    <file alias="sp-reshape-panel.ui" preprocess="xml-stripblanks">reshape/sp-reshape-panel.ui</file>
    <file alias="sp-sweep-dialog.ui" preprocess="xml-stripblanks">sweep/sp-sweep-dialog.ui</file>
    <file alias="sp-target-chooser.ui" preprocess="xml-stripblanks">target/sp-target-chooser.ui</file>
    <file alias="sp-why-panel.ui" preprocess="xml-stripblanks">why/sp-why-panel.ui</file>
  </gresource>
</gresources>
