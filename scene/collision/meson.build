scene_sources += files('broad_phase.c', 'colliders.c', 'hitbox.c', 'terrain.c')
features += 'collision'
