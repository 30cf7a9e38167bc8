renderer_sources += files(
  'decorations.c', 'dependencies.c', 'encoder.c', 'geometry_writer.c', 'groups.c', 'node_rows.c',
  'pieces.c', 'queue.c', 'retained.c', 'uniform_history.c',
)
