draw_sources += files(
  'sp-diagram-layout.c',
  'sp-diagram-paint.c',
  gvc_dep.found() ? 'sp-diagram-graphviz.c' : 'sp-diagram-no-graphviz.c',
)
