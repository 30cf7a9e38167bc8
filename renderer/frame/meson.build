renderer_sources += files('execute.c', 'frame.c', 'opaque_areas.c', 'restore.c')
