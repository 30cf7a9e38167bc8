engine_sources += files(
  'box_tree.c', 'colliders.c', 'convex.c', 'hitbox.c', 'sweep.c', 'sweep_status.c',
  'triangulator.c',
)
engine_sources += files('shelf_packer.c')
