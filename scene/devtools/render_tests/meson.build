scene_sources += files(
  'blame.c', 'budgets.c', 'checkpoints.c', 'checks.c', 'compare.c', 'junit.c', 'measure.c',
  'portable.c', 'reference.c', 'rendering.c', 'results.c', 'runner.c', 'scene_tests.c', 'suite.c',
)
