draw_sources += files(
  'sp-html-report.c',
  'sp-html.c',
  'sp-report-change.c',
  'sp-report-figures.c',
)
