subdir('cleanup')
subdir('history')

document_deps = [scan_dep, fileops_dep, formats_dep, query_dep, xxhash_dep]
document_lib = static_library('duvet-document',
  'digest.c',
  'document.c',
  'outline.c',
  'source-exclude.c',
  'source.c',
  'trail.c',
  'view.c',
  'volumes.c',
  cleanup_sources,
  history_sources,
  dependencies: document_deps,
)
document_dep = declare_dependency(link_with: document_lib, dependencies: document_deps)
