demo_sources += files('input.c')
demo_names += 'input'
