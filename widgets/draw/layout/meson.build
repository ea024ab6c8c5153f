draw_sources += files(
  'sp-cable-paths.c',
  'sp-chip-layout.c',
  'sp-chip-shapes.c',
  'sp-geometry.c',
  'sp-switch-layout.c',
)
