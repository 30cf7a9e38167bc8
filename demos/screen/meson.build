demo_sources += files('cameras.c', 'transitions.c')
demo_names += ['cameras', 'transitions']
