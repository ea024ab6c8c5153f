model_sources += files(
  'sp-batch.c',
  'sp-collective-waits.c',
  'sp-cost.c',
  'sp-critical-path.c',
  'sp-evaluator-time.c',
  'sp-evaluator.c',
  'sp-ledger-journal.c',
  'sp-ledger.c',
  'sp-peaks.c',
  'sp-plan.c',
  'sp-site-compute.c',
  'sp-traffic.c',
)
