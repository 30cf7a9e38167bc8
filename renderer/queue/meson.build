renderer_sources += files(
  'commands.c', 'dependencies.c', 'geometry_writer.c', 'groups.c', 'queue.c',
)
