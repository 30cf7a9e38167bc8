scene_sources += files(
  'accessors.c', 'atlas.c', 'cells.c', 'collision.c', 'drawing.c', 'grid.c', 'layer.c', 'ldtk.c',
  'ldtk_entities.c', 'ldtk_tiles.c', 'map_data.c', 'objects.c', 'read_cells.c', 'read_file.c',
  'read_map.c', 'read_objects.c', 'read_properties.c', 'read_tilesets.c', 'read_world.c', 'reload.c',
  'shadows.c', 'shape_collision.c', 'sprites.c', 'strips.c', 'tile_traits.c', 'tilemap.c', 'tiles.c',
  'tmx.c', 'world.c', 'world_patterns.c',
)
scene_libraries += dependency('libpcre2-8', include_type: 'system')
