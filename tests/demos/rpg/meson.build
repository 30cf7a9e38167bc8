rpg_player = declare_dependency(
  link_with: static_library('rpg_player', 'player.c', dependencies: [support, demos_dep]),
  dependencies: [support, demos_dep],
)
foreach name : ['playthrough', 'draws', 'menus']
  plain_tests += {
    'rpg_' + name: executable('test_' + name, 'test_@0@.c'.format(name), dependencies: rpg_player),
  }
endforeach
