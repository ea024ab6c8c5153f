foreach name : ['json']
  test(
    'formats-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep),
    suite: 'formats',
    kwargs: test_options,
  )
endforeach
