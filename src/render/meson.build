render_deps = [layout_dep, shade_dep, cairo_dep, pango_dep, xxhash_dep]
render_lib = static_library('duvet-render',
  'describe.c',
  'frame.c',
  'labels.c',
  'palette.c',
  'probe.c',
  'renderer.c',
  'scene.c',
  'surface.c',
  'text.c',
  'treemap-labels.c',
  'treemap-paint.c',
  dependencies: render_deps,
)
render_dep = declare_dependency(link_with: render_lib, dependencies: render_deps)
