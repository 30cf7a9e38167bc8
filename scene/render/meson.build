scene_sources += files(
  'camera.c', 'compile.c', 'culling.c', 'draw_list.c', 'draw_order.c', 'emit.c', 'filter_chain.c',
  'filter_passes.c', 'global_z.c', 'grid_mesh.c', 'group_pass.c', 'magnification.c',
  'merged_order.c', 'node_failure.c', 'offscreen_target.c', 'overlay.c', 'pick.c', 'picture.c',
  'plain_walk.c', 'scene.c', 'screen.c', 'sorting.c', 'spatial_index.c', 'units.c', 'update.c',
  'view_context.c', 'view_stretch.c', 'visit.c',
)
