scene_sources += files(
  'cloud.c', 'designer.c', 'effects.c', 'embedded_image.c', 'emitter.c', 'motion.c', 'quads.c',
  'recipe.c', 'trail.c', 'wake.c',
)
scene_libraries += dependency('libtiff-4', version: '>= 4.5', include_type: 'system')
