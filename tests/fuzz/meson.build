# Links only with clang; tests/fuzz/run builds it.
executable(
  'fuzz-readers',
  'fuzz-mutator.c',
  'fuzz-readers.c',
  dependencies: inside_model_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)

test(
  'fuzz-seeds',
  executable('test-seeds', 'test-seeds.c', 'fuzz-readers.c', dependencies: inside_model_dep),
  suite: 'formats',
  kwargs: test_options,
)
