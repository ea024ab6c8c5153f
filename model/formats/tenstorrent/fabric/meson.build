model_sources += files(
  'sp-cables.c',
  'sp-fabric-topology.c',
  'sp-fabric-ways.c',
  'sp-fabric.c',
)
