demo_names += ['platformer']
demo_sources += files(
  'art.c', 'effects.c', 'enemies.c', 'fixtures.c', 'hero.c', 'hero_look.c', 'hud.c', 'level.c',
  'menus.c', 'pickups.c', 'platformer.c', 'scenery.c', 'score.c', 'sounds.c',
)
foreach asset : [
  'beacon.ogg', 'cave.ogg', 'cave.tmx', 'cave_far.png', 'cave_near.png', 'cave_sky.png',
  'coin.ogg', 'defeat.ogg', 'dusk.ogg', 'dusk.tmx', 'dusk_far.png', 'dusk_near.png',
  'dusk_sky.png', 'font.fnt', 'font.png', 'gem.ogg', 'hurt.ogg', 'jump.ogg', 'lantern.ogg',
  'meadow.ogg', 'meadow.tmx', 'meadow_far.png', 'meadow_near.png', 'meadow_sky.png', 'peak.ogg',
  'peak.tmx', 'peak_far.png', 'peak_near.png', 'peak_sky.png', 'select.ogg', 'spring.ogg',
  'sprites.json', 'sprites.png', 'stomp.ogg', 'tiles.png', 'tiles.tsx',
]
  demo_files += files('assets/platformer' / asset)
endforeach
