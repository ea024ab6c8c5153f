model_sources += files(
  'sp-bundles.c',
  'sp-mover.c',
  'sp-smooth-cost.c',
  'sp-trial.c',
)
