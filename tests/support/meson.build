support_dep = declare_dependency(
  link_with: static_library(
    'test-support',
    'sp-test-data.c',
    'sp-test-folder.c',
    'sp-test-workloads.c',
    dependencies: model_dep,
  ),
  dependencies: model_dep,
)
