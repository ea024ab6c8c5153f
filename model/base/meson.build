spelling_source = files('sp-spelling.c')

model_sources += spelling_source + files(
  'sp-error.c',
  'sp-graphviz-lock.c',
  'sp-heap.c',
  'sp-site.c',
  'sp-translations.c',
  'sp-typed-numbers.c',
  'sp-units.c',
)
