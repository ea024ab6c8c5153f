subdir('cli')

if not get_option('gui')
  subdir_done()
endif

schema_dir = get_option('datadir') / 'glib-2.0/schemas'
schema_file = files(app_id + '.gschema.xml')
install_data(schema_file, install_dir: schema_dir)

# Beside the program, which finds them there when it is not installed.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema_file)

editor_sources = files('sp-application.c')

subdir('files')
subdir('parts')
subdir('window')

editor_lib = static_library(
  'siteplan-editor',
  editor_sources,
  gnome.compile_resources('sp-editor-resources', 'siteplan.gresource.xml', c_name: 'sp_editor'),
  example_resources,
  c_args: '-DSP_SCHEMADIR="@0@"'.format(get_option('prefix') / schema_dir),
  dependencies: widgets_dep.partial_dependency(compile_args: true, includes: true),
)

# Linked whole, so that resources register themselves.
editor_dep = declare_dependency(link_whole: editor_lib, sources: compiled_schemas, dependencies: widgets_dep)

editor = executable('siteplan', 'sp-main.c', dependencies: editor_dep, install: true, install_rpath: install_rpath)
