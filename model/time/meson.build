model_sources += files(
  'sp-time-bottleneck.c',
  'sp-time.c',
)
