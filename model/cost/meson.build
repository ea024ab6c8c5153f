model_sources += files(
  'sp-collective-waits.c',
  'sp-cost.c',
  'sp-evaluator.c',
  'sp-ledger-journal.c',
  'sp-ledger.c',
  'sp-peaks.c',
  'sp-plan.c',
  'sp-traffic.c',
)
