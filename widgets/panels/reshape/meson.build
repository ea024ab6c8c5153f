widget_sources += files(
  'sp-reshape-panel.c',
  'sp-shape-search.c',
)
