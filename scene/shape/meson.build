scene_sources += files(
  'box_tree.c', 'convex.c', 'ears.c', 'figures.c', 'fill.c', 'fringe.c', 'front.c', 'grain.c',
  'holes.c', 'outline.c', 'paint.c', 'rings.c', 'shape.c', 'shape_file.c', 'stroke.c', 'svg_path.c',
  'sweep.c',
)
features += 'shape'
