model_sources += files(
  'sp-arrange.c',
  'sp-compatibility.c',
  'sp-core-range.c',
  'sp-nocs.c',
  'sp-placement.c',
  'sp-problem.c',
)
