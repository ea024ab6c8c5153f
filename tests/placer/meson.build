placer_support = static_library('placer-support', 'sp-test-graphs.c', dependencies: support_dep)
placer_test_dep = declare_dependency(link_with: placer_support, dependencies: support_dep)

foreach name, suites : {'nocs': ['placer'], 'quality': ['placer'], 'rules': ['placer'], 'threads': ['placer', 'threads']}
  test(
    'placer-' + name,
    executable('test-placer-' + name, 'test-@0@.c'.format(name), dependencies: placer_test_dep),
    suite: suites,
    kwargs: test_options,
  )
endforeach

benchmark(
  'placer',
  executable('bench-placer', 'bench-placer.c', 'sp-test-scotch.c', dependencies: placer_test_dep),
  env: test_env,
  suite: 'placer',
  timeout: 900,
  verbose: true,
)
