random_sources += files('random_panes.c')
random_kinds += ['clip', 'layer', 'grid', 'parallax', 'hud']
