widget_sources += files(
  'sp-comparison-panel.c',
  'sp-constraints-panel.c',
  'sp-cost-panel.c',
  'sp-history-panel.c',
  'sp-generator-dialog.c',
  'sp-sharing-panel.c',
  'sp-view-options.c',
)
widget_sources += gnome.compile_resources('sp-panels-resources', 'panels.gresource.xml', c_name: 'sp_panels')

subdir('artifact')
subdir('inspector')
subdir('optimize')
subdir('reshape')
subdir('sweep')
subdir('target')
subdir('why')
