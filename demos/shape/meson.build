demo_names += ['shapes', 'slices']
demo_sources += files('shapes.c', 'slices.c')
demo_files += files('assets/plaque.png')
