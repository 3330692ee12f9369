formats_deps = [tree_dep, yajl_dep, zstd_dep]
formats_lib = static_library('duvet-formats',
  'bounds.c',
  'csv-write.c',
  'foreign.c',
  'formats.c',
  'input.c',
  'ncdu-read.c',
  'ncdu-record.c',
  'ncdu-write.c',
  'packet.c',
  'qdirstat-line.c',
  'qdirstat-read.c',
  'saved-read.c',
  'saved-write.c',
  dependencies: formats_deps,
)
formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_deps)
