model_sources += files(
  'sp-check-routes.c',
  'sp-check.c',
  'sp-problem.c',
  'sp-rules-complete.c',
  'sp-rules.c',
)
