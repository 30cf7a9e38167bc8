renderer_sources += files('record.c', 'trace.c', 'validate.c')
