foreach name : ['diagram', 'label', 'layout', 'picture', 'scene']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    c_args: gvc_dep.found() ? ['-DSP_HAVE_DOT'] : [],
    dependencies: [support_dep, draw_dep],
  )
  test(name, program, suite: 'draw', kwargs: test_options)
endforeach

if not get_option('gui')
  subdir_done()
endif

on_display = find_program('on-display')

test(
  'canvas',
  on_display,
  args: executable('test-canvas', 'test-canvas.c', dependencies: [inside_model_dep, widgets_dep]),
  suite: 'draw',
  kwargs: test_options,
)

benchmark(
  'canvas',
  on_display,
  args: executable('bench-canvas', 'bench-canvas.c', dependencies: [support_dep, widgets_dep]),
  suite: 'draw',
  timeout: 900,
)
