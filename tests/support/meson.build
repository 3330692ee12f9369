test_support_include = include_directories('..')
test_support_lib = static_library('test-support',
  'loop.c',
  'scratch.c',
  'search.c',
  'text.c',
  'trees.c',
  include_directories: test_support_include,
  dependencies: query_dep,
)
test_support_dep = declare_dependency(
  link_with: test_support_lib,
  include_directories: test_support_include,
  dependencies: query_dep,
)
