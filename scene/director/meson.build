scene_sources += files('director.c', 'feature.c', 'scene_stack.c', 'transition.c')
scene_sources += files('frame_clock.c', 'interpolation.c', 'main_loop.c')
