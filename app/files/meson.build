editor_sources += files(
  'sp-file-names.c',
  'sp-recovery-copy.c',
  'sp-recovery.c',
)
