scene_sources += files('debug_draw.c', 'debug_font.c', 'stats_overlay.c')
