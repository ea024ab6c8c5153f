widget_sources += files(
  'sp-cause-bar.c',
  'sp-why-panel.c',
)
