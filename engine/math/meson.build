engine_sources += files('affine.c', 'random.c')
