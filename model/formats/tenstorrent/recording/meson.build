model_sources += files(
  'sp-recording-architecture.c',
  'sp-recording-document.c',
  'sp-recording-mirror.c',
  'sp-recording.c',
  'sp-trace-event.c',
)
