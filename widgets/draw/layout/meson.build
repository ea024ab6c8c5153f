draw_sources += files(
  'sp-cable-paths.c',
  'sp-geometry.c',
  'sp-switch-layout.c',
)
