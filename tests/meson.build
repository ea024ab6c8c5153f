test_env = environment(
  {
    'G_DEBUG': 'fatal-warnings',
    'G_SLICE': 'always-malloc',
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'G_TEST_BUILDDIR': meson.current_build_dir(),
    'GIO_USE_VFS': 'local',
    'LC_ALL': 'C.UTF-8',
    'LANGUAGE': '',
    'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
)
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

subdir('support')

subdir('artifacts')
subdir('cli')
subdir('core')
subdir('schedule')
subdir('draw')
subdir('timeline')
subdir('formats')
subdir('fuzz')
subdir('install')
subdir('library')
subdir('machines')
subdir('placer')
subdir('constraints')
subdir('scale')
if get_option('gui')
  subdir('editor')
  subdir('panels')
endif
