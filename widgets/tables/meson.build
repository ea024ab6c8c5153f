widget_sources += files(
  'sp-flow-rows.c',
  'sp-link-rows.c',
  'sp-problem-rows.c',
  'sp-rows-sort.c',
  'sp-rows.c',
  'sp-table.c',
  'sp-tables.c',
  'sp-task-rows.c',
)
widget_sources += gnome.compile_resources('sp-tables-resources', 'tables.gresource.xml', c_name: 'sp_tables')
