scene_sources += files(
  'designer_file.c', 'embedded_image.c', 'emitter.c', 'emitter_config.c', 'motion.c',
  'particle_buffer.c', 'particle_feature.c', 'quads.c', 'trail.c',
)
