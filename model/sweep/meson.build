model_sources += files(
  'sp-sweep-documents.c',
  'sp-sweep-keys.c',
  'sp-sweep-run.c',
  'sp-sweep-table.c',
  'sp-sweep.c',
  'sp-target-change.c',
)
