foreach name : ['cameras', 'screen', 'stage']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
window_tests += {'modes': executable('test_window_modes', 'test_window_modes.c',
                                     dependencies: [support, weft_dep, sdl])}
