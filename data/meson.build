subdir('schemas')
subdir('targets')
subdir('examples')

completion_dir = get_option('datadir') / 'bash-completion/completions'
install_data('completion/siteplan-cli', install_dir: completion_dir)
install_man('man/siteplan-cli.1')

if get_option('gui')
  subdir('desktop')
  subdir('icons')
  install_symlink('siteplan', pointing_to: 'siteplan-cli', install_dir: completion_dir)
  install_man('man/siteplan.1')
endif
