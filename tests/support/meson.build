# The tests read what Siteplan writes with a parser that is not its own.
json_glib_dep = dependency('json-glib-1.0', include_type: 'system')

# Tests may look into the structs that are opaque to the programs.
inside_model_dep = declare_dependency(compile_args: '-DSP_INSIDE_MODEL', dependencies: model_dep)

support_dep = declare_dependency(
  link_with: static_library(
    'test-support',
    'sp-test-data.c',
    'sp-test-folder.c',
    'sp-test-percentile.c',
    'sp-test-workloads.c',
    dependencies: inside_model_dep,
  ),
  dependencies: [json_glib_dep, inside_model_dep],
)
