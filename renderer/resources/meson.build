renderer_sources += files(
  'blend.c', 'materials.c', 'pixels.c', 'renderer.c', 'shaders.c', 'textures.c',
)
renderer_sources += files('texture_limit.c')
