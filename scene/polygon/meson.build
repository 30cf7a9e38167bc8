scene_sources += files(
  'box_tree.c', 'convex.c', 'ears.c', 'front.c', 'holes.c', 'rings.c', 'sweep.c',
)
