model_sources += files(
  'sp-accuracy.c',
  'sp-chip-graph.c',
  'sp-rates.c',
  'sp-resource-ids.c',
  'sp-resources.c',
  'sp-target-draft.c',
  'sp-target-edit.c',
  'sp-target-faults.c',
  'sp-target-seal.c',
  'sp-target-settings.c',
  'sp-target.c',
  'sp-wiring.c',
)
