scene_sources += files('camera_follow.c', 'screen_pins.c')
