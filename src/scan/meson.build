scan_deps = [tree_dep]
scan_lib = static_library('duvet-scan',
  'boundaries.c',
  'directory.c',
  'exclusions.c',
  'listing.c',
  'rescan.c',
  'scan.c',
  'workers.c',
  dependencies: scan_deps,
)
scan_dep = declare_dependency(link_with: scan_lib, dependencies: scan_deps)
