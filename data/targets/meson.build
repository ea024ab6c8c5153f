target_resources = gnome.compile_resources('sp-target-resources', 'targets.gresource.xml', c_name: 'sp_targets')
