machines_dep = declare_dependency(
  link_with: static_library('test-machines', 'sp-test-machines.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : ['descriptors', 'fabric', 'mesh-graphs', 'operations', 'profiler', 'recordings', 'targets', 'time', 'traces']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: machines_dep)
  test(name, program, suite: 'machines', kwargs: test_options)
endforeach

foreach name : ['fit', 'trace']
  program = executable('bench-' + name, 'bench-@0@.c'.format(name), dependencies: machines_dep)
  benchmark(name, program, suite: 'machines', kwargs: test_options)
endforeach
