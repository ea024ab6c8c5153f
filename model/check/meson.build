model_sources += files(
  'sp-check-routes.c',
  'sp-check.c',
)
