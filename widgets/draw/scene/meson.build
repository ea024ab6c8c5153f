draw_sources += files(
  'sp-damage.c',
  'sp-load-map.c',
  'sp-scene-constraints.c',
  'sp-scene-light.c',
  'sp-scene-notes.c',
  'sp-scene-places.c',
  'sp-scene-remarks.c',
  'sp-scene-view.c',
  'sp-scene.c',
  'sp-task-shades.c',
  'sp-theme.c',
  'sp-tint.c',
)
