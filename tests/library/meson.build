library_dep = declare_dependency(include_directories: public_include, link_with: layers, dependencies: support_dep)

foreach name : ['attributes', 'batch', 'calls']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: library_dep),
    suite: 'library',
    kwargs: test_options,
  )
endforeach

# “installed copy” runs it. It is built here too, for the compiler's warnings and the static analyser.
executable('search', meson.project_source_root() / 'docs/examples/search.c', dependencies: library_dep)

benchmark(
  'batch',
  executable('bench-batch', 'bench-batch.c', dependencies: library_dep),
  suite: 'library',
  verbose: true,
  timeout: 600,
)
