model_sources += files(
  'sp-crew.c',
  'sp-generate-matmul.c',
  'sp-generate-transformer.c',
  'sp-generator.c',
  'sp-transformer-config.c',
  'sp-transformer-layout.c',
  'sp-transformer-step.c',
)
