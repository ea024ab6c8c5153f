model_sources += files(
  'sp-chrome-trace.c',
  'sp-core-ranges.c',
  'sp-core-sets.c',
  'sp-links-csv.c',
  'sp-placement-csv.c',
  'sp-placement-json.c',
  'sp-ttnn.c',
)
