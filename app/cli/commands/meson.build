cli_sources += files(
  'sp-command-check.c',
  'sp-command-cost.c',
  'sp-command-diff.c',
  'sp-command-export.c',
  'sp-command-fit.c',
  'sp-command-move.c',
  'sp-command-new.c',
  'sp-command-ops.c',
  'sp-command-place.c',
  'sp-command-sweep.c',
  'sp-command-target.c',
)

cli_drawing_sources += files('sp-command-render.c', 'sp-command-report.c')
