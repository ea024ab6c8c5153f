benchmark(
  'moves',
  executable('bench-moves', 'bench-moves.c', dependencies: support_dep),
  suite: 'scale',
  verbose: true,
  timeout: 600,
  env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests'},
)

benchmark(
  'growth',
  executable('bench-growth', 'bench-growth.c', dependencies: support_dep),
  suite: 'scale',
  verbose: true,
  timeout: 600,
  env: {'SITEPLAN_CLI': siteplan_cli.full_path(), 'SITEPLAN_READS_DOT': cgraph_dep.found().to_string()},
  depends: siteplan_cli,
)
