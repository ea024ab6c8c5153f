widget_sources += files(
  'sp-sweep-dialog.c',
  'sp-sweep-form.c',
  'sp-sweep-plot.c',
  'sp-sweep-results.c',
)
