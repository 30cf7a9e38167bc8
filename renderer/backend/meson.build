renderer_sources += files('blend_factors.c')
