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

user_deps = [desktop_dep, editor_dep, support_dep, dependency('gtk4-x11', include_type: 'system')]
user_dep = declare_dependency(
  link_with: static_library(
    'test-user',
    'sp-user.c',
    dependencies: editor_dep.partial_dependency(compile_args: true, includes: true),
  ),
  dependencies: user_deps,
)

foreach name, dependencies : {
  'accessibility': [desktop_dep, atspi_dep],
  'editing': user_dep,
  'files': user_dep,
  'jobs': user_dep,
  'monkey': user_dep,
  'recovery': user_dep,
}
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: dependencies)
  test('editor-' + name, program, suite: 'editor', depends: [editor, compiled_schemas], kwargs: test_options)
endforeach

bench_start = executable('bench-start', 'bench-start.c', dependencies: desktop_dep)
benchmark('start', bench_start, suite: 'editor', depends: [editor, compiled_schemas], env: test_env)

executable('make-pictures', 'make-pictures.c', dependencies: user_dep, build_by_default: false)
