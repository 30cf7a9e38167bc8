demo_sources += files('widgets.c')
demo_names += 'widgets'
