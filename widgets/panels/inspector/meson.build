widget_sources += files(
  'sp-inspect-document.c',
  'sp-inspect-tasks.c',
  'sp-inspect-traffic.c',
  'sp-inspector.c',
  'sp-noc-panel.c',
  'sp-property-form.c',
)
