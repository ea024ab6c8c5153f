model_sources += files(
  'sp-arrange.c',
  'sp-compatibility.c',
  'sp-nocs.c',
  'sp-placement.c',
  'sp-problem.c',
)
