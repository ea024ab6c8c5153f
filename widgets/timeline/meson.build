widget_sources += files(
  'sp-timeline-area-keys.c',
  'sp-timeline-area-pointer.c',
  'sp-timeline-area.c',
  'sp-timeline-pane.c',
)
widget_sources += gnome.compile_resources('sp-timeline-resources', 'timeline.gresource.xml', c_name: 'sp_timeline')
