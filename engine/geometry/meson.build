engine_sources += files(
  'box_tree.c', 'broad_phase.c', 'colliders.c', 'convex.c', 'ear_clipping.c', 'hitbox.c', 'holes.c',
  'rings.c', 'sweep.c', 'sweep_status.c',
)
engine_sources += files('shelf_packer.c')
