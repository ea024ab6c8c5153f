model_sources += files(
  'sp-file-kind.c',
  'sp-files-open.c',
  'sp-files-placement.c',
  'sp-files-save.c',
  'sp-target-load.c',
)

subdir('artifact')
subdir('graph')
subdir('native')
subdir('placement')
subdir('tenstorrent')
