scene_sources += files('gestures.c', 'listeners.c')
