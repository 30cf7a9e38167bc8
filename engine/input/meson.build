engine_sources += files('controls.c', 'devices.c', 'pads.c', 'queue.c', 'switches.c')
