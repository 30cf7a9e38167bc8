scene_sources += files(
  'batch.c', 'clip.c', 'filters.c', 'grid.c', 'layer.c', 'layer_layout.c', 'layer_target.c',
  'mask.c', 'parallax.c',
)
