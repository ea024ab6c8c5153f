draw_sources = files(
  'sp-page-graph.c',
  'sp-page-placement.c',
  'sp-page-timeline.c',
  'sp-picture.c',
)

subdir('layout')
subdir('scene')
subdir('paint')
subdir('chart')
subdir('diagram')
subdir('report')
subdir('sweep')

draw_dep = declare_dependency(
  link_with: static_library('siteplan-draw', draw_sources, dependencies: [model_dep, pangocairo_dep, gvc_dep]),
  dependencies: [model_dep, pangocairo_dep],
)
