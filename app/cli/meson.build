cli_sources = files(
  'sp-invocation.c',
  'sp-main.c',
  'sp-noc-report.c',
  'sp-options.c',
  'sp-report.c',
  'sp-text-table.c',
)

subdir('commands')

siteplan_cli = executable('siteplan-cli', cli_sources, dependencies: draw_dep, install: true, install_rpath: install_rpath)
