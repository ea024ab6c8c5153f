# app/sp-examples.h gives each example its title.
example_resources = gnome.compile_resources('sp-example-resources', 'examples.gresource.xml', c_name: 'sp_examples')

install_subdir(
  '.',
  install_dir: get_option('datadir') / 'siteplan/examples',
  exclude_files: ['examples.gresource.xml', 'meson.build'],
  strip_directory: true,
)
