model_sources += files(
  'sp-comparison.c',
  'sp-gate.c',
  'sp-tensor-moves.c',
)
