artifact_test_dep = declare_dependency(
  link_with: static_library('test-artifact', 'sp-test-artifact.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : ['outline', 'read', 'rules', 'write']
  test(
    'artifact-' + name,
    executable('test-artifact-' + name, 'test-artifact-@0@.c'.format(name), dependencies: artifact_test_dep),
    suite: 'artifacts',
    kwargs: test_options,
  )
endforeach

benchmark(
  'artifact',
  executable('bench-artifact', 'bench-artifact.c', dependencies: artifact_test_dep),
  suite: 'artifacts',
  timeout: 300,
)
