model_sources += files(
  'sp-bisect-refine.c',
  'sp-bisect.c',
  'sp-chip-cut.c',
  'sp-embedding.c',
  'sp-legalise.c',
  'sp-springs.c',
  'sp-start-curve.c',
  'sp-start-halving.c',
  'sp-start-layout.c',
  'sp-vacancies.c',
)
