model_sources += files()

subdir('artifact')
subdir('tenstorrent')
