scene_sources += files(
  'compiler.c', 'curve.c', 'easing.c', 'encoding.c', 'fixed_step.c', 'intern_table.c', 'runner.c',
  'runs.c', 'tweens.c',
)
scene_libraries += [sdl, xxhash]
