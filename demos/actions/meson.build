demo_sources += files('actions.c')
demo_names += 'actions'
