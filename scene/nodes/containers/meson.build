scene_sources += files('batch.c', 'clip.c', 'filters.c', 'grid.c', 'layer.c', 'parallax.c')
