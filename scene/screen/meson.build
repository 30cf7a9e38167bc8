scene_sources += files('layout.c', 'pins.c')
features += 'pins'
