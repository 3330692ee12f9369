history_sources = files(
  'history.c',
  'policy.c',
  'sizes.c',
  'store.c',
)
