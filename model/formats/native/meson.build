model_sources += files(
  'sp-document-reader.c',
  'sp-document-writer.c',
  'sp-extras.c',
  'sp-flow-reader.c',
  'sp-site-json.c',
  'sp-target-names.c',
  'sp-target-notes.c',
  'sp-target-reader.c',
  'sp-target-writer.c',
  'sp-workload-reader.c',
  'sp-workload-writer.c',
)
