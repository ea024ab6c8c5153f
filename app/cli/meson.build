cli_sources = files(
  'sp-cli-values.c',
  'sp-invocation.c',
  'sp-main.c',
  'sp-options.c',
  'sp-wait.c',
)
cli_drawing_sources = files('sp-pictures.c')

subdir('commands')

# Spelling is no part of the library's API, so the program has a copy of its own.
cli_spelling = static_library(
  'siteplan-cli-spelling',
  ['sp-unknown-word.c', spelling_source],
  include_directories: root_include,
  dependencies: gio_dep,
)

# All that draws nothing sees the installed headers alone.
cli_library = static_library(
  'siteplan-cli',
  cli_sources,
  include_directories: public_include,
  link_whole: cli_spelling,
  dependencies: gio_dep,
)

siteplan_cli = executable(
  'siteplan-cli',
  cli_drawing_sources,
  include_directories: public_include,
  link_whole: cli_library,
  dependencies: draw_dep,
  install: true,
  install_rpath: install_rpath,
)
