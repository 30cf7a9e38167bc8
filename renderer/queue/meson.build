renderer_sources += files(
  'dependencies.c', 'encoder.c', 'geometry_writer.c', 'groups.c', 'node_rows.c', 'pieces.c',
  'queue.c', 'retained.c', 'uniform_history.c',
)
