scene_sources += files('save_file.c', 'saves.c')
features += 'saves'
