subdir('cli')

if not get_option('gui')
  subdir_done()
endif

schema_dir = get_option('datadir') / 'glib-2.0/schemas'
schema_file = files(app_id + '.gschema.xml')
install_data(schema_file, install_dir: schema_dir)

# Beside the program, which finds them there when it is not installed.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema_file)

editor_lib = static_library(
  'siteplan-editor',
  'sp-application.c',
  'sp-banner.c',
  'sp-file-names.c',
  'sp-jobs.c',
  'sp-open-menu.c',
  'sp-prompt.c',
  'sp-recovery-copy.c',
  'sp-recovery.c',
  'sp-settings.c',
  'sp-sidebar.c',
  'sp-status-line.c',
  'sp-window-actions.c',
  'sp-window-arrange.c',
  'sp-window-close.c',
  'sp-window-compare.c',
  'sp-window-dialogs.c',
  'sp-window-export.c',
  'sp-window-keys.c',
  'sp-window-menus.c',
  'sp-window-move.c',
  'sp-window-open.c',
  'sp-window-preview.c',
  'sp-window-recover.c',
  'sp-window-reload.c',
  'sp-window-save.c',
  'sp-window-select.c',
  'sp-window-workload.c',
  'sp-window.c',
  gnome.compile_resources('sp-editor-resources', 'siteplan.gresource.xml', c_name: 'sp_editor'),
  example_resources,
  c_args: '-DSP_SCHEMADIR="@0@"'.format(get_option('prefix') / schema_dir),
  dependencies: widgets_dep.partial_dependency(compile_args: true, includes: true),
)

# Linked whole, so that resources register themselves.
editor_dep = declare_dependency(link_whole: editor_lib, sources: compiled_schemas, dependencies: widgets_dep)

editor = executable('siteplan', 'sp-main.c', dependencies: editor_dep, install: true, install_rpath: install_rpath)
