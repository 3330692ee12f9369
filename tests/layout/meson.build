test('layout-treemap',
  executable('test-treemap', 'test-treemap.c', dependencies: [layout_dep, test_support_dep]),
  kwargs: core_test,
)
