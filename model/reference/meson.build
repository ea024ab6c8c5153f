gi_docgen = find_program('gi-docgen', required: get_option('reference').require(has_introspection))
reference = []

if gi_docgen.found()
  reference_config = configure_file(
    input: 'siteplan.toml.in',
    output: 'siteplan.toml',
    configuration: {'VERSION': meson.project_version()},
  )

  reference = custom_target(
    input: [reference_config, introspection_data[0]],
    output: 'reference',
    command: [gi_docgen, 'generate', '--quiet', '--no-namespace-dir', '--config=@INPUT0@', '--output-dir=@OUTPUT@', '@INPUT1@'],
    install: true,
    install_dir: get_option('datadir') / 'doc/siteplan',
  )
endif
