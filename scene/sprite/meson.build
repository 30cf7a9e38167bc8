scene_sources += files(
  'animation.c', 'batch.c', 'rect.c', 'sprite.c',
)
