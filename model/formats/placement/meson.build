model_sources += files(
  'sp-core-ranges.c',
  'sp-placement-csv.c',
  'sp-placement-json.c',
)
