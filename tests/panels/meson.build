stage_dep = declare_dependency(
  link_with: static_library('test-stage', 'sp-test-stage.c', dependencies: [inside_model_dep, draw_dep, adwaita_dep]),
  dependencies: [support_dep, widgets_dep],
)

foreach name : ['panels', 'tables', 'tools']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: stage_dep)
  test(name, on_display, args: program, suite: 'panels', kwargs: test_options)
endforeach

benchmark(
  'tables',
  on_display,
  args: executable('bench-tables', 'bench-tables.c', dependencies: stage_dep),
  suite: 'panels',
  verbose: true,
  timeout: 900,
)
