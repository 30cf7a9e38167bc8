platformer_player = declare_dependency(
  link_with: static_library('platformer_player', 'player.c', dependencies: [support, demos_dep]),
  dependencies: [support, demos_dep],
)
platformer_tests = {}
foreach name : ['playthrough', 'rules', 'best_score', 'keys']
  platformer_tests += {
    name: executable('test_' + name, 'test_@0@.c'.format(name), dependencies: platformer_player),
  }
endforeach

foreach name : ['playthrough', 'rules', 'best_score']
  plain_tests += {'platformer_' + name: platformer_tests[name]}
endforeach
if find_program('xdotool', required: false).found()
  window_tests += {'platformer_keys': platformer_tests['keys']}
endif
