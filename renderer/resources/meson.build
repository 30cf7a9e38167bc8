renderer_sources += files(
  'blend.c', 'materials.c', 'pixels.c', 'restore.c', 'shaders.c', 'texels.c', 'textures.c',
)
