scene_sources += files('checks.c', 'compare.c', 'junit.c', 'reference.c', 'suite.c')
