scene_sources += files(
  'camera.c', 'culling.c', 'draw_list.c', 'draw_list_insert.c', 'draw_order.c', 'emit.c',
  'emit_uniform.c', 'grid_mesh.c', 'magnification.c', 'node_failure.c', 'overlay.c', 'pick.c',
  'propagate.c', 'retention.c', 'scene.c', 'screen.c', 'segments.c', 'spatial_index.c', 'update.c',
  'view_context.c', 'view_stretch.c', 'visit.c', 'y_sort.c',
)
