subdir('targets')
subdir('examples')
