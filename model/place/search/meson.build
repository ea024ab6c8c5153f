model_sources += files(
  'sp-best.c',
  'sp-budget.c',
  'sp-cooling.c',
  'sp-mobility.c',
  'sp-score.c',
)
