scene_sources += files(
  'figures.c', 'fill.c', 'fringe.c', 'outline.c', 'paint.c', 'shape.c', 'stretched_fringe.c',
  'stroke.c', 'svg_path.c',
)
