scene_sources += files(
  'figures.c', 'fill.c', 'fringe.c', 'grain.c', 'outline.c', 'paint.c', 'shape.c', 'shape_file.c',
  'stroke.c', 'svg_path.c',
)
features += 'shape'
