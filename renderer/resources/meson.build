renderer_sources += files(
  'blend.c', 'image_atlas.c', 'materials.c', 'mipmaps.c', 'palettes.c', 'pixels.c', 'renderer.c',
  'shaders.c', 'surface_maps.c', 'table.c', 'texture_files.c', 'texture_storage.c', 'textures.c',
)
