scene_sources += files(
  'changes.c', 'compound.c', 'easing.c', 'fixed.c', 'runner.c', 'runs.c', 'simple.c', 'tracks.c',
)
