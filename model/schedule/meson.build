model_sources += files(
  'sp-dependencies.c',
  'sp-fair-share-levels.c',
  'sp-fair-share.c',
  'sp-schedule.c',
  'sp-simulator.c',
)
