<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/siteplan/Siteplan/targets">
    <file>wormhole.json</file>
    <file>n150.json</file>
    <file>n300.json</file>
    <file>t3k.json</file>
    <file>galaxy.json</file>
    <file>galaxy-torus.json</file>
    <file>blackhole.json</file>
    <file>p100.json</file>
    <file>p150.json</file>
    <file>sn40l.json</file>
    <file>sn50.json</file>
    <file>gpu.json</file>
    <file>fabric.json</file>
  </gresource>
</gresources>
