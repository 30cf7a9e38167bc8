renderer_sources += files(
  'buffers.c', 'device.c', 'drawing.c', 'programs.c', 'state.c', 'tables.c', 'textures.c',
)
