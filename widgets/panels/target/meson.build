widget_sources += files(
  'sp-target-chooser.c',
  'sp-target-panel.c',
)
