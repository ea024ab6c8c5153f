source_root = meson.project_source_root()

test('exported symbols', find_program('check-symbols'), args: [libsiteplan, public_headers], suite: 'install')

# What draws is left undefined in it.
cli_without_pictures = shared_module('cli-without-pictures', link_whole: cli_library, link_with: libsiteplan, dependencies: gio_dep)
test('commands on the public API', find_program('check-public-use'), args: cli_without_pictures, suite: 'install')

test('translations', find_program('check-translations'), args: source_root, suite: 'install')
test('references', find_program('check-references'), args: source_root, env: cli_env, depends: siteplan_cli, suite: 'install')

installed_targets = [siteplan_cli, catalogues, introspection_data, reference]
if get_option('gui')
  installed_targets += [editor, desktop_file, metainfo_file]
endif

test(
  'installed copy',
  find_program('check-installed'),
  args: [source_root, meson.project_build_root()],
  env: {
    'CC': ' '.join(cc.cmd_array()),
    'SANITIZE': get_option('b_sanitize'),
    'INSTALL_PREFIX': get_option('prefix'),
    'LIBDIR': get_option('libdir'),
    'PYTHONDIR': get_option('pythondir'),
    'HAS_GUI': get_option('gui').to_string(),
    'HAS_INTROSPECTION': has_introspection.to_string(),
    'HAS_REFERENCE': gi_docgen.found().to_string(),
  },
  protocol: 'tap',
  depends: installed_targets,
  timeout: 900,
  suite: 'install',
)
