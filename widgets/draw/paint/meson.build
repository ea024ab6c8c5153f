draw_sources += files(
  'sp-caption.c',
  'sp-label.c',
  'sp-legend.c',
  'sp-paint-cables.c',
  'sp-paint-chip.c',
  'sp-paint-heat.c',
  'sp-paint-notes.c',
  'sp-paint-task.c',
  'sp-paint-tiles.c',
  'sp-paint-wires.c',
  'sp-paint.c',
  'sp-pen.c',
)
