scene_sources += files('node_properties.c', 'properties.c')
