model_sources += files(
  'sp-noc-loads.c',
  'sp-noc-search.c',
)
