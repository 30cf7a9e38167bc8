engine_sources += files(
  'array.c', 'failure.c', 'handles.c', 'hash_map.c', 'heap.c', 'pool.c', 'services.c', 'sort.c',
  'suggestion.c',
)
