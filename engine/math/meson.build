engine_sources += files('affine.c', 'geometry.c', 'random.c', 'sincos.c')
