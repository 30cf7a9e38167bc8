demo_sources += files('gallery.c')
