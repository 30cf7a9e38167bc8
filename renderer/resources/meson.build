renderer_sources += files(
  'blend.c', 'image_atlas.c', 'materials.c', 'mipmaps.c', 'pixels.c', 'renderer.c', 'shaders.c',
  'table.c', 'texture_storage.c', 'textures.c',
)
