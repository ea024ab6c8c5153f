model_sources += files(
  'sp-comparison.c',
  'sp-document-edit.c',
  'sp-document.c',
  'sp-fingerprint.c',
  'sp-history.c',
  'sp-origin.c',
)
