layers = static_library('sp-test-layers', 'sp-test-layers.c', dependencies: support_dep)

foreach name : ['schedule', 'simulation']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: layers, dependencies: support_dep),
    suite: 'schedule',
    kwargs: test_options,
  )
endforeach

benchmark(
  'schedule',
  executable('bench-schedule', 'bench-schedule.c', link_with: layers, dependencies: support_dep),
  suite: 'schedule',
  verbose: true,
  timeout: 600,
)
