model_sources += files(
  'sp-pattern.c',
  'sp-time-bottleneck.c',
  'sp-time.c',
  'sp-work.c',
)
