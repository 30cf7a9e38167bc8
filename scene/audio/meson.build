scene_sources += files('sounds.c', 'voices.c')
features += 'audio'
