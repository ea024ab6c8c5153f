model_sources += files(
  'sp-constraint-chips.c',
  'sp-constraint-line.c',
  'sp-constraint-rectangle.c',
  'sp-constraint-region.c',
  'sp-constraint-repeat.c',
  'sp-constraint.c',
  'sp-repair.c',
  'sp-rules.c',
)
