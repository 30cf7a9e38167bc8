foreach name : ['director', 'scene_stack']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
engine_tests += {
  'recovery': executable('test_recovery', 'test_recovery.c', dependencies: [support, weft_dep, sdl]),
}
window_tests += {'recovery': engine_tests['recovery']}
plain_tests += {
  'frame_clock': executable('test_frame_clock', 'test_frame_clock.c', dependencies: [support, internals]),
}
plain_tests += {
  'main_loop': executable('test_main_loop', 'test_main_loop.c', dependencies: [support, weft_dep]),
}
