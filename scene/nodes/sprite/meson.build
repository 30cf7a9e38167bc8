scene_sources += files('animation.c', 'layout.c', 'looping.c', 'rect.c', 'slices.c', 'sprite.c')
scene_sources += files('frame_action.c')
