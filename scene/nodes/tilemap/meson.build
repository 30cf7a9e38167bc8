scene_sources += files(
  'accessors.c', 'atlas.c', 'cells.c', 'collision.c', 'grid.c', 'layer.c', 'map_data.c',
  'read_cells.c', 'read_map.c', 'read_objects.c', 'read_tilesets.c', 'sprites.c', 'tilemap.c',
  'tmx.c',
)
