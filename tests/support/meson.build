# The tests read what Siteplan writes with a parser that is not its own.
json_glib_dep = dependency('json-glib-1.0', include_type: 'system')

support_dep = declare_dependency(
  link_with: static_library(
    'test-support',
    'sp-test-data.c',
    'sp-test-folder.c',
    'sp-test-percentile.c',
    'sp-test-workloads.c',
    dependencies: model_dep,
  ),
  dependencies: [json_glib_dep, model_dep],
)
