draw_sources += files(
  'sp-cause-colours.c',
  'sp-chart-paint.c',
  'sp-chart.c',
)
