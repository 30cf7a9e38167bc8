scene_sources += files('director.c', 'feature.c', 'scene_stack.c', 'transition.c')
