constraint_support = static_library('constraint-support', 'sp-test-constraints.c', dependencies: support_dep)

foreach name : ['placing', 'rules', 'ttnn']
  test(
    'constraints-' + name,
    executable(
      'test-constraints-' + name,
      'test-@0@.c'.format(name),
      link_with: [constraint_support, test_files, placer_support],
      dependencies: support_dep,
    ),
    suite: 'constraints',
    kwargs: test_options,
  )
endforeach
