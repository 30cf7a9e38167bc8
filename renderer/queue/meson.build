renderer_sources += files(
  'dependencies.c', 'encoder.c', 'geometry_writer.c', 'groups.c', 'queue.c', 'uniform_history.c',
)
