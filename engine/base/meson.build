engine_sources += files(
  'array.c', 'failure.c', 'handles.c', 'hash_map.c', 'heap.c', 'mounts.c', 'pool.c', 'services.c',
  'size_limits.c', 'sort.c', 'suggestion.c', 'watches.c',
)
