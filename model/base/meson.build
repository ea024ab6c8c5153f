model_sources += files(
  'sp-error.c',
  'sp-graphviz-lock.c',
  'sp-heap.c',
  'sp-site.c',
  'sp-spelling.c',
  'sp-translations.c',
  'sp-typed-numbers.c',
  'sp-units.c',
)
