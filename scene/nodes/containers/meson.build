scene_sources += files(
  'batch.c', 'canvas.c', 'clip.c', 'filters.c', 'grid.c', 'layer.c', 'parallax.c',
)
