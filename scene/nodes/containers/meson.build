scene_sources += files(
  'backdrop.c', 'batch.c', 'clip.c', 'grid.c', 'layer.c', 'layer_layout.c', 'mask.c', 'parallax.c',
  'y_sort.c',
)
