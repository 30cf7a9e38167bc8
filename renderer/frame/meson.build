renderer_sources += files('execute.c', 'frame.c', 'restore.c')
