<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-siteplan+json">
    <comment>Siteplan document</comment>
    <comment xml:lang="de">Siteplan-Dokument</comment>
    <sub-class-of type="application/json"/>
    <generic-icon name="org.siteplan.Siteplan"/>
    <glob pattern="*.siteplan.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-npeviz+json">
    <comment>NoC timeline</comment>
    <comment xml:lang="de">NoC-Zeitverlauf</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.npeviz"/>
  </mime-type>
  <mime-type type="application/x-npeviz+zstd">
    <comment>Compressed NoC timeline</comment>
    <comment xml:lang="de">Komprimierter NoC-Zeitverlauf</comment>
    <sub-class-of type="application/zstd"/>
    <glob pattern="*.npeviz.zst"/>
  </mime-type>
  <mime-type type="application/graphml+xml">
    <comment>GraphML graph</comment>
    <comment xml:lang="de">GraphML-Graph</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.graphml"/>
  </mime-type>
  <mime-type type="text/x-matrix-market">
    <comment>Matrix Market matrix</comment>
    <comment xml:lang="de">Matrix-Market-Matrix</comment>
    <sub-class-of type="text/plain"/>
    <magic><match type="string" offset="0" value="%%MatrixMarket"/></magic>
    <glob pattern="*.mtx"/>
  </mime-type>
  <mime-type type="text/x-metis-graph">
    <comment>METIS graph</comment>
    <comment xml:lang="de">METIS-Graph</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.graph" weight="40"/>
  </mime-type>
</mime-info>
