scene_sources += files('mesh.c')
