widget_sources += files(
  'sp-artifact-memory-bar.c',
  'sp-artifact-panel.c',
  'sp-artifact-tree.c',
)
