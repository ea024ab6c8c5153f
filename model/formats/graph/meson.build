model_sources += files(
  'sp-amount.c',
  'sp-dot-format.c',
  'sp-edge-columns.c',
  'sp-edge-list.c',
  'sp-graph-attributes.c',
  'sp-graph-notices.c',
  'sp-graph.c',
  'sp-graphml.c',
  'sp-heading.c',
  'sp-matrix-market.c',
  'sp-matrix-shape.c',
  'sp-matrix.c',
  'sp-metis.c',
  'sp-table-sample.c',
  'sp-unread-graphs.c',
)

if cgraph_dep.found()
  model_sources += files('sp-dot-outline.c', 'sp-dot-parser.c', 'sp-dot-reader.c')
  model_args += '-DSP_HAVE_CGRAPH'
endif
