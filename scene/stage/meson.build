scene_sources += files('stack.c', 'transition.c')
features += ['stage', 'transition']
