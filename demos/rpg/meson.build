demo_names += ['rpg']
demo_sources += files(
  'bag.c', 'controls.c', 'daylight.c', 'dialogue.c', 'foes.c', 'hero.c', 'hud.c', 'menus.c',
  'place.c', 'rpg.c', 'saved_game.c', 'sounds.c', 'story.c',
)
foreach asset : [
  'bat.aseprite', 'bat.json', 'blip.ogg', 'cave.ogg', 'chest.json', 'chest.png', 'chest_open.png',
  'chime.ogg', 'crystal.json', 'crystal.png', 'elder.json', 'ember.json', 'ember.png',
  'fire.aseprite', 'flame.aseprite', 'gate.json', 'gate.png', 'healer.json', 'heart.png',
  'hearth.json', 'hearth.png', 'hearth_n.png', 'hero.aseprite', 'hero.json', 'hit.ogg',
  'house.json', 'house.png', 'house_g.png', 'house_n.png', 'hurt.ogg', 'key.png', 'king.aseprite',
  'king.json', 'lamp.json', 'lamp.png', 'lamp_g.png', 'mouth.json', 'mouth.png', 'potion.png',
  'shadow.png', 'slash.aseprite', 'slime.aseprite', 'slime.json', 'smith.json', 'swing.ogg',
  'sword.png', 'tiles.png', 'tiles_n.png', 'torch.json', 'torch.png', 'village.ogg',
  'villager.aseprite', 'world.ldtk',
]
  demo_files += files('assets/rpg' / asset)
endforeach
