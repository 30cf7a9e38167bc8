scene_sources += files('debug_draw.c', 'overlay.c', 'strokes.c')
