foreach name : ['frame', 'renderer']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [render_dep, test_support_dep]),
    kwargs: core_test,
  )
endforeach
