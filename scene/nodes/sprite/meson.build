scene_sources += files('animation.c', 'layout.c', 'rect.c', 'slices.c', 'spans.c', 'sprite.c')
