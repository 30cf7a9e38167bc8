scene_sources += files('debug.c', 'strokes.c')
features += 'debug'
