model_sources += files(
  'sp-chip-router.c',
  'sp-crossing.c',
  'sp-links.c',
  'sp-route-collective.c',
  'sp-route-recorded.c',
  'sp-route.c',
  'sp-transport-crossbar.c',
  'sp-transport-global-memory.c',
  'sp-transport-multicast.c',
  'sp-transport-neighbour.c',
  'sp-transport-none.c',
  'sp-transport.c',
)
