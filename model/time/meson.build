model_sources += files(
  'sp-cause.c',
  'sp-pattern.c',
  'sp-time-bottleneck.c',
  'sp-time.c',
  'sp-work.c',
)
