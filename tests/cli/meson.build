cli_env = test_env
cli_env.prepend('PATH', meson.project_build_root() / 'app/cli')
cli_env.set('SITEPLAN_LOCALEDIR', meson.project_build_root() / 'po')

test_shell = static_library('test-shell', 'sp-test-shell.c', dependencies: support_dep)

foreach name : ['commands', 'examples', 'fit', 'locale', 'models', 'move', 'place', 'review', 'sweep', 'usage']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      name == 'examples' ? example_resources : [],
      c_args: gvc_dep.found() ? ['-DSP_HAVE_DOT'] : [],
      link_with: test_shell,
      dependencies: support_dep,
    ),
    suite: 'cli',
    depends: [siteplan_cli, catalogues],
    kwargs: test_options + {'env': cli_env},
  )
endforeach
