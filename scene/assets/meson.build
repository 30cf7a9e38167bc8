scene_sources += files('assets.c')
features += 'assets'
