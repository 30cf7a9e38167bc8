scene_sources += files(
  'canvas.c', 'clip.c', 'deform.c', 'filters.c', 'grid.c', 'layer.c', 'pane_files.c', 'parallax.c',
)
features += ['pane', 'deform']
