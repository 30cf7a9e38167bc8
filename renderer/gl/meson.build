renderer_sources += files(
  'buffers.c', 'device.c', 'drawing.c', 'programs.c', 'stacks.c', 'state.c', 'stencils.c',
  'textures.c',
)
