model_sources += files(
  'sp-fit-solve.c',
  'sp-fit.c',
)
