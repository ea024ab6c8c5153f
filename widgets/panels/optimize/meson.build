widget_sources += files(
  'sp-optimize-curve.c',
  'sp-optimize-panel.c',
  'sp-optimize-run.c',
)
