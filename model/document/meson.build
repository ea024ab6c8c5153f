model_sources += files(
  'sp-document-edit.c',
  'sp-document-rules.c',
  'sp-document-schedule.c',
  'sp-document.c',
  'sp-edit.c',
  'sp-history.c',
  'sp-origin.c',
  'sp-remark-topic.c',
  'sp-remarks.c',
)
