demo_sources += files('effects.c', 'lights.c', 'pixel_art.c')
demo_names += ['lights', 'effects', 'pixel_art']
