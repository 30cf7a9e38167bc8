scene_sources += files('film.c')
