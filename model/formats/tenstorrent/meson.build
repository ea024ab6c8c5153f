# Add these to model_sources together with sp-target-load.c, sp-input.c and the document, which they call.
tenstorrent_sources = files(
  'sp-architecture.c',
  'sp-descriptor-cluster.c',
  'sp-descriptor-positions.c',
  'sp-descriptor-soc.c',
  'sp-descriptor.c',
  'sp-fabric-topology.c',
  'sp-fabric.c',
  'sp-npe-workload.c',
  'sp-recording-document.c',
  'sp-recording.c',
  'sp-replay-events.c',
  'sp-replay.c',
  'sp-trace-event.c',
  'sp-trace.c',
  'sp-yaml.c',
)
