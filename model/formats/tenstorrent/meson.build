model_sources += files(
  'sp-npe-workload.c',
  'sp-operations-list.c',
  'sp-operations.c',
  'sp-replay-batches.c',
  'sp-replay-events.c',
  'sp-replay.c',
  'sp-timeline.c',
  'sp-trace.c',
)

subdir('descriptors')
subdir('fabric')
subdir('recording')
