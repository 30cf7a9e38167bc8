scene_sources += files('checks.c', 'compare.c', 'discovery.c', 'junit.c', 'reference.c', 'suite.c')
