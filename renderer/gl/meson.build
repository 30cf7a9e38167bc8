renderer_sources += files(
  'buffers.c', 'device.c', 'drawing.c', 'programs.c', 'state.c', 'texture_arrays.c', 'textures.c',
)
