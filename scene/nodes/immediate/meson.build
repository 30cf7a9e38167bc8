scene_sources += files('canvas.c', 'immediate.c')
