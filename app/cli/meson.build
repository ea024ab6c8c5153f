cli_sources = files(
  'sp-command-check.c',
  'sp-command-cost.c',
  'sp-command-diff.c',
  'sp-command-export.c',
  'sp-command-move.c',
  'sp-command-new.c',
  'sp-command-place.c',
  'sp-command-render.c',
  'sp-command-target.c',
  'sp-invocation.c',
  'sp-main.c',
  'sp-options.c',
  'sp-report.c',
  'sp-table.c',
)

siteplan_cli = executable('siteplan-cli', cli_sources, dependencies: draw_dep, install: true, install_rpath: install_rpath)
