scene_sources += files('animation.c', 'layout.c', 'rect.c', 'slices.c', 'sprite.c')
