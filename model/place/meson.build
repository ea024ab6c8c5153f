model_sources += files(
  'sp-displaced.c',
  'sp-document-place.c',
  'sp-placer.c',
  'sp-survey-drops.c',
  'sp-survey-shapes.c',
  'sp-survey.c',
  'sp-team-repeat.c',
  'sp-team.c',
  'sp-worker-pairs.c',
  'sp-worker-refine.c',
)

subdir('nocs')
subdir('pairs')
subdir('refine')
subdir('rules')
subdir('search')
subdir('start')
