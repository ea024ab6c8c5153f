subdir('cli')

if not get_option('gui')
  subdir_done()
endif
