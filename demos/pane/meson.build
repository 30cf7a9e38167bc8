demo_sources += files('clips.c', 'layers.c', 'parallax.c')
demo_names += ['clips', 'layers', 'grids', 'parallax']
