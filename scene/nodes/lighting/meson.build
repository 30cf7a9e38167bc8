scene_sources += files('light.c', 'lighting.c', 'occluder.c', 'passes.c')
