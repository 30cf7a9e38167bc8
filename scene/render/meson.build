scene_sources += files(
  'camera.c', 'compile.c', 'culling.c', 'draw_list.c', 'draw_order.c', 'emit.c',
  'global_z.c', 'grid_mesh.c', 'magnification.c', 'node_failure.c', 'overlay.c', 'pick.c',
  'plain_walk.c', 'scene.c', 'screen.c', 'sorting.c', 'spatial_index.c', 'update.c',
  'view_context.c', 'view_stretch.c', 'visit.c', 'units.c',
)
