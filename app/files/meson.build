editor_sources += files(
  'sp-file-names.c',
  'sp-file-session-reload.c',
  'sp-file-session-save.c',
  'sp-file-session-turns.c',
  'sp-file-session-watch.c',
  'sp-file-session.c',
  'sp-job.c',
  'sp-recovery.c',
)
