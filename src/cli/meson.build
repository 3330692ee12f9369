cli_deps = [render_dep, scan_dep, document_dep, fileops_dep]
cli_lib = static_library('duvet-cli',
  'command.c',
  'diff.c',
  'duplicates.c',
  'folder.c',
  'freed.c',
  'inspect.c',
  'list.c',
  'picture.c',
  'render.c',
  'scan.c',
  'source.c',
  'space.c',
  'suggest.c',
  'terminal.c',
  dependencies: cli_deps,
)
duvet_cli = executable('duvet-cli', 'main.c', link_with: cli_lib, dependencies: cli_deps, install: true)
