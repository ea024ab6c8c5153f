editor_sources += files(
  'sp-banner.c',
  'sp-file-chooser.c',
  'sp-jobs.c',
  'sp-move-banner.c',
  'sp-open-menu.c',
  'sp-operation-row.c',
  'sp-operations-dialog.c',
  'sp-prompt.c',
  'sp-settings.c',
  'sp-sidebar.c',
  'sp-status-line.c',
  'sp-toast.c',
)
