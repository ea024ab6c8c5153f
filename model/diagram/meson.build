model_sources += files(
  'sp-diagram-edges.c',
  'sp-diagram-folds.c',
  'sp-diagram.c',
)
