scene_sources += files('live_reload.c')
