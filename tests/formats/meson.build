test_files = static_library('test-files', 'sp-test-files.c', dependencies: model_dep)

foreach name : ['document', 'exports', 'files', 'graph', 'json']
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
