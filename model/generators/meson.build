model_sources += files(
  'sp-generate-matmul.c',
  'sp-generator.c',
)
