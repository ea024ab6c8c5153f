widget_sources += files(
  'sp-graph-area-input.c',
  'sp-graph-area.c',
  'sp-graph-panel.c',
  'sp-remarks-panel.c',
)
widget_sources += gnome.compile_resources('sp-review-resources', 'review.gresource.xml', c_name: 'sp_review')
