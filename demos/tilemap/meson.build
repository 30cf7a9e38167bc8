demo_names += 'tilemap'
demo_sources += files('tilemap.c')
demo_files += files('assets/island.png', 'assets/island.tmx', 'assets/island.tsx')
