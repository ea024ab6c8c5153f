model_sources += files(
  'sp-bundles.c',
  'sp-mover.c',
  'sp-smooth-cost.c',
  'sp-stages.c',
  'sp-trial.c',
  'sp-walk.c',
)
