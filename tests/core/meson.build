foreach name : ['arrange', 'document', 'evaluator', 'properties', 'route', 'target', 'wiring']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
    suite: 'core',
    kwargs: test_options,
  )
endforeach
