renderer_sources += files(
  'blend.c', 'materials.c', 'pixels.c', 'renderer.c', 'shaders.c', 'textures.c',
)
