model_sources += files(
  'sp-core-ranges.c',
  'sp-placement-writer.c',
)
