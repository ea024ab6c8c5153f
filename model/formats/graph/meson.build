model_sources += files(
  'sp-graph.c',
)
model_sources += cgraph_dep.found() ? files('sp-dot-parser.c', 'sp-dot-reader.c') : files('sp-dot-absent.c')
