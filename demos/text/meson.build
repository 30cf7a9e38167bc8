demo_names += ['text', 'damage']
demo_sources += files('damage.c', 'text.c')
demo_files += files('assets/pixel.fnt', 'assets/pixel.png')
