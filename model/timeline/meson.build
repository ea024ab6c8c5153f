model_sources += files(
  'sp-moment.c',
  'sp-timeline-index.c',
  'sp-timeline-sites.c',
  'sp-timeline-words.c',
  'sp-timeline.c',
)
