model_sources += files(
  'sp-dot-format.c',
  'sp-graph.c',
)

if cgraph_dep.found()
  model_sources += files('sp-dot-parser.c', 'sp-dot-reader.c')
  model_args += '-DSP_HAVE_CGRAPH'
endif
