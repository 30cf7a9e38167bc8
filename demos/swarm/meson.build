if not get_option('skeletons').allowed()
  subdir_done()
endif
demo_names += 'swarm'
demo_sources += files(
  'boss.c', 'effects.c', 'enemies.c', 'hero.c', 'hud.c', 'menus.c', 'panels.c', 'pearls.c', 'play.c',
  'seabed.c', 'shots.c', 'swarm.c', 'title.c', 'upgrades.c', 'waves.c', 'weapons.c',
)
foreach name : [
  'art.atlas', 'art.png', 'kraken.json', 'logo.png', 'seabed.jpg',
  'boom.ogg', 'dash.ogg', 'hurt.ogg', 'kraken.ogg', 'level.ogg', 'lose.ogg', 'pearl.wav', 'pop.wav',
  'roar.ogg', 'shot.wav', 'theme.ogg', 'win.ogg',
]
  demo_files += files('assets/swarm' / name)
endforeach
