model_sources += files(
  'sp-architecture.c',
  'sp-descriptor-cluster.c',
  'sp-descriptor-mesh.c',
  'sp-descriptor-positions.c',
  'sp-descriptor-soc.c',
  'sp-descriptor.c',
)
