model_sources += files(
  'sp-comparison.c',
)
