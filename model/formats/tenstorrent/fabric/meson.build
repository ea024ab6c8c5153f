model_sources += files(
  'sp-fabric-topology.c',
  'sp-fabric.c',
)
