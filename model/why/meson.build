model_sources += files(
  'sp-advice.c',
  'sp-lift.c',
  'sp-why.c',
)
