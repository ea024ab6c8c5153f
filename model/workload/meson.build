model_sources += files(
  'sp-matmul.c',
  'sp-task-index.c',
  'sp-workload-draft.c',
  'sp-workload-edit.c',
  'sp-workload-seal.c',
  'sp-workload-steps.c',
  'sp-workload-text.c',
  'sp-workload.c',
)
