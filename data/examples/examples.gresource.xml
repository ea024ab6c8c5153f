<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/examples">
    <file>experts.siteplan.json</file>
    <file>fusion.siteplan.json</file>
    <file>operand-sharing.siteplan.json</file>
    <file>pipeline.siteplan.json</file>
    <file>projection.program.json</file>
    <file>stencil.siteplan.json</file>
    <file>tensor-parallel.siteplan.json</file>
    <file>transformer.siteplan.json</file>
  </gresource>
</gresources>
