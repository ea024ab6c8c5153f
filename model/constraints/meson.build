model_sources += files(
  'sp-constraint-chips.c',
  'sp-constraint-line.c',
  'sp-constraint.c',
  'sp-repair.c',
)
