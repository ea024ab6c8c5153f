model_sources += files(
  'sp-groups.c',
  'sp-matmul.c',
  'sp-rectangle-walk.c',
  'sp-task-index.c',
  'sp-workload-draft.c',
  'sp-workload-edit.c',
  'sp-workload-rules.c',
  'sp-workload-seal.c',
  'sp-workload-steps.c',
  'sp-workload-text.c',
  'sp-workload.c',
)
