model_sources += files(
  'sp-demands.c',
  'sp-mend.c',
  'sp-one-chip.c',
  'sp-prepare.c',
  'sp-seating.c',
  'sp-unmet.c',
)
