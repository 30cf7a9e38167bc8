scene_sources += files(
  'animation.c', 'batch.c', 'layout.c', 'rect.c', 'slices.c', 'spans.c', 'sprite.c',
)
features += 'sprite'
