model_sources += files(
  'sp-adjacency.c',
  'sp-anneal.c',
  'sp-assignment.c',
  'sp-distances.c',
  'sp-pair-graph.c',
  'sp-pair-model.c',
  'sp-swap-table-anneal.c',
  'sp-swap-table-breed.c',
  'sp-swap-table.c',
)
