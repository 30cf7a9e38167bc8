scene_sources += files(
  'access.c', 'atlas.c', 'cells.c', 'collision.c', 'lattice.c', 'layer.c', 'map_data.c', 'quads.c',
  'read_cells.c', 'read_map.c', 'read_objects.c', 'read_properties.c', 'read_tilesets.c',
  'sprites.c', 'tilemap.c', 'tiles.c', 'tmx.c',
)
