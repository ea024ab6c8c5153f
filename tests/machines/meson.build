machines_dep = declare_dependency(
  link_with: static_library('test-machines', 'sp-test-machines.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : ['chip-routes', 'collectives', 'descriptors', 'fabric', 'fit', 'mesh-graphs', 'operations', 'profiler', 'protocol', 'recordings', 'targets', 'time', 'traces', 'transformer']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: machines_dep)
  test(name, program, suite: 'machines', kwargs: test_options)
endforeach

foreach name : ['trace']
  program = executable('bench-' + name, 'bench-@0@.c'.format(name), dependencies: machines_dep)
  benchmark(name, program, suite: 'machines', kwargs: test_options)
endforeach

fit_targets = find_program(meson.project_source_root() / 'build-aux/fit-targets.py')
benchmark('fit', fit_targets, args: siteplan_cli, suite: 'machines', verbose: true, timeout: 600)

# A sanitizer would take minutes over it; test-fit runs the same code.
if get_option('b_sanitize') == 'none'
  test('held-out errors', fit_targets, args: [siteplan_cli, '--every', '3'], suite: 'machines', timeout: 300)
  test('held-out models', fit_targets, args: [siteplan_cli, '--decode'], suite: 'machines', timeout: 300)
endif
