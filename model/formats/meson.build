model_sources += files(
  'sp-csv-writer.c',
  'sp-json-lexer.c',
  'sp-json-reader.c',
  'sp-json-syntax.c',
  'sp-json-values.c',
  'sp-json-writer.c',
  'sp-number.c',
  'sp-spelling.c',
)

subdir('artifact')
subdir('tenstorrent')
