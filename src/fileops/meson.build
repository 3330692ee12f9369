fileops_deps = [base_dep]
fileops_lib = static_library('duvet-fileops',
  'compare.c',
  'delete.c',
  'descent.c',
  'gauge.c',
  'refusals.c',
  'target.c',
  'trash.c',
  dependencies: fileops_deps,
)
fileops_dep = declare_dependency(link_with: fileops_lib, dependencies: fileops_deps)
