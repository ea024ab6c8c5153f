model_sources += files(
  'sp-binary-kinds.c',
  'sp-files-open.c',
  'sp-files-placement.c',
  'sp-files-save.c',
  'sp-format-detect.c',
  'sp-format-table.c',
  'sp-merge.c',
  'sp-recovery-copy.c',
  'sp-target-load.c',
)

subdir('artifact')
subdir('graph')
subdir('native')
subdir('placement')
subdir('tenstorrent')
