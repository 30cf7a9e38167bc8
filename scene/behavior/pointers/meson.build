scene_sources += files('pointers.c')
