widget_sources += files(
  'sp-bounds.c',
  'sp-cost-row.c',
  'sp-figures.c',
  'sp-form.c',
  'sp-panel.c',
  'sp-refusal.c',
  'sp-row-model.c',
  'sp-sheet.c',
)
