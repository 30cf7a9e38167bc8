scene_sources += files('animation.c', 'layout.c', 'rect.c', 'slices.c', 'sprite.c')
scene_sources += files('frame_action.c')
