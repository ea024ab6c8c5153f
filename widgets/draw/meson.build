draw_sources = files('sp-picture.c')

subdir('layout')
subdir('scene')
subdir('paint')

draw_dep = declare_dependency(
  link_with: static_library('siteplan-draw', draw_sources, dependencies: [model_dep, pangocairo_dep]),
  dependencies: [model_dep, pangocairo_dep],
)
