test(
  'timeline',
  executable('test-timeline', 'test-timeline.c', link_with: layers, dependencies: [support_dep, draw_dep]),
  suite: 'timeline',
  kwargs: test_options,
)

if get_option('gui')
  benchmark(
    'timeline',
    on_display,
    args: executable('bench-timeline', 'bench-timeline.c', link_with: layers, dependencies: [support_dep, widgets_dep]),
    suite: 'timeline',
    timeout: 300,
  )
endif
