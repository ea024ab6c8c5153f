subdir('draw')

if not get_option('gui')
  subdir_done()
endif

widget_sources = files('sp-focus.c', 'sp-view-state.c')

subdir('parts')
subdir('canvas')
subdir('panels')
subdir('review')
subdir('tables')
subdir('timeline')

widgets_lib = static_library('siteplan-widgets', widget_sources, dependencies: [draw_dep, adwaita_dep])

# Linked whole, so that resources register themselves.
widgets_dep = declare_dependency(link_whole: widgets_lib, dependencies: [draw_dep, adwaita_dep])
