test_files = static_library('test-files', 'sp-test-files.c', dependencies: inside_model_dep)

foreach name : ['document', 'exports', 'files', 'graph', 'graph-kinds', 'json', 'kept-keys', 'remarks']
  test(
    'formats-' + name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      c_args: cgraph_dep.found() ? ['-DSP_HAVE_DOT'] : [],
      link_with: test_files,
      dependencies: support_dep,
    ),
    suite: 'formats',
    kwargs: test_options,
  )
endforeach

jsonschema = find_program('jsonschema', required: false)
if jsonschema.found()
  test(
    'formats-schemas',
    find_program('check-schemas'),
    args: [jsonschema.full_path(), siteplan_cli],
    suite: 'formats',
    kwargs: test_options + {'protocol': 'exitcode'},
  )
endif

# The sanitizers cannot start under a cap on address space.
if get_option('b_sanitize') == 'none'
  test(
    'formats-limits',
    find_program('check-limits'),
    args: [siteplan_cli.full_path(), cgraph_dep.found() ? 'dot' : ''],
    depends: siteplan_cli,
    suite: 'formats',
    kwargs: test_options + {'protocol': 'exitcode'},
  )
endif
