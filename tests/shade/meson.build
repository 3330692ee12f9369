test('shade-cushions',
  executable('test-cushions', 'test-cushions.c', dependencies: [shade_dep, test_support_dep]),
  kwargs: core_test,
)
