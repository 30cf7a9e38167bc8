foreach name : ['camera_picture', 'cameras', 'draw_lists', 'full_level', 'node_failure', 'picking', 'screen']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
window_tests += {
  'window_modes': executable('test_window_modes', 'test_window_modes.c', dependencies: [support, weft_dep, sdl]),
}

law = executable(
  'test_law', 'test_law.c', 'random_kinds.c', 'random_nesting.c', 'random_scene.c',
  random_sources,
  c_args: '-DRANDOM_KINDS=' + (random_kinds.length() > 0 ? 'EACH(' + ') EACH('.join(random_kinds) + ')' : ''),
  dependencies: [support, weft_dep],
)
engine_tests += {'law': law}
window_tests += {'law': law}
