install_data(
  'document.schema.json',
  'placement.schema.json',
  'target.schema.json',
  install_dir: get_option('datadir') / 'siteplan/schemas',
)
