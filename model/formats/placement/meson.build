model_sources += files(
  'sp-core-ranges.c',
  'sp-core-sets.c',
  'sp-links-csv.c',
  'sp-placement-csv.c',
  'sp-placement-json.c',
  'sp-ttnn.c',
)
