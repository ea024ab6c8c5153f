# The file session has no widgets, so these need no display.
sitting_dep = declare_dependency(sources: 'sp-sitting.c', dependencies: [editor_dep, support_dep])
foreach name : ['session', 'session-model']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: sitting_dep)
  test('editor-' + name, program, suite: 'editor', kwargs: test_options)
endforeach

xtest_dep = dependency('xtst', required: false, include_type: 'system')
atspi_dep = dependency('atspi-2', required: false, include_type: 'system')
if not (xtest_dep.found() and atspi_dep.found() and find_program('Xvfb', required: false).found())
  warning('The editor is not tested: that needs Xvfb, libXtst and libatspi.')
  subdir_done()
endif

desktop_deps = [gio_dep, xtest_dep, dependency('x11', include_type: 'system'), pangocairo_dep]
desktop_dep = declare_dependency(
  link_with: static_library(
    'test-desktop',
    'sp-desktop.c',
    c_args: '-DSP_PROGRAM="@0@"'.format(editor.full_path()),
    include_directories: root_include,
    dependencies: desktop_deps,
  ),
  include_directories: root_include,
  dependencies: desktop_deps,
)

finds_leaks = get_option('b_sanitize').contains('address')
user_deps = [desktop_dep, editor_dep, support_dep, dependency('gtk4-x11', include_type: 'system')]
user_dep = declare_dependency(
  link_with: static_library(
    'test-user',
    'sp-user.c',
    finds_leaks ? 'sp-user-chooser-stand-in.c' : 'sp-user-chooser.c',
    dependencies: [inside_model_dep, editor_dep.partial_dependency(compile_args: true, includes: true)],
  ),
  link_args: finds_leaks ? ['-Wl,--wrap=sp_file_chooser_ask'] : [],
  dependencies: user_deps,
)

foreach name : ['constraints', 'details', 'editing', 'faults', 'files', 'haste', 'jobs', 'operations', 'recovery', 'review', 'sweep', 'time']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: user_dep)
  test('editor-' + name, program, suite: 'editor', depends: [editor, compiled_schemas], kwargs: test_options)
endforeach

# One for each built-in example.
n_monkeys = 8
monkey = executable('test-monkey', 'test-monkey.c', c_args: '-DSP_N_MONKEYS=@0@'.format(n_monkeys), dependencies: user_dep)
foreach example : range(n_monkeys)
  test(
    'editor-monkey-@0@'.format(example),
    monkey,
    args: example.to_string(),
    suite: ['editor', 'monkey'],
    depends: compiled_schemas,
    kwargs: test_options,
  )
endforeach

# This program holds none of Siteplan's code, and libatspi leaks in it.
listener_env = test_env
listener_env.set('ASAN_OPTIONS', 'detect_leaks=0')
test(
  'editor-accessibility',
  executable('test-accessibility', 'test-accessibility.c', dependencies: [desktop_dep, atspi_dep]),
  suite: 'editor',
  depends: [editor, compiled_schemas],
  kwargs: test_options + {'env': listener_env},
)

bench_start = executable('bench-start', 'bench-start.c', dependencies: desktop_dep)
benchmark('start', bench_start, suite: 'editor', depends: [editor, compiled_schemas], env: test_env)

executable('make-pictures', 'make-pictures.c', dependencies: user_dep, build_by_default: false)
