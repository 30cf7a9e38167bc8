demo_names += ['particles', 'trails']
demo_sources += files('particles.c', 'trails.c')
