model_sources = files('sp-error.c')
model_args = ['-DG_LOG_DOMAIN="Siteplan"']

subdir('check')
subdir('cost')
subdir('formats')
subdir('place')

libsiteplan = shared_library(
  'siteplan-1',
  model_sources,
  target_resources,
  c_args: model_args,
  include_directories: root_include,
  dependencies: [gio_dep, json_glib_dep, yajl_dep, yaml_dep, csv_dep, cgraph_dep, math_dep, threads_dep],
  version: meson.project_version(),
  install: true,
)

model_dep = declare_dependency(
  link_with: libsiteplan,
  include_directories: root_include,
  dependencies: [gio_dep, json_glib_dep, math_dep],
)
