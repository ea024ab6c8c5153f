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
  dependencies: inside_model_dep,
)
