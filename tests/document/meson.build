test('document-view',
  executable('test-view', 'test-view.c', dependencies: [document_dep, render_dep, test_support_dep]),
  kwargs: core_test,
)
