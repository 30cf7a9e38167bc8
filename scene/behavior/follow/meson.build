scene_sources += files('camera_follow.c', 'follow_snap.c', 'screen_pins.c')
