foreach name : ['assets', 'random', 'saves']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep])}
endforeach
engine_tests += {'debug': executable('test_debug', 'test_debug.c',
                                     dependencies: [support, weft_dep])}
window_tests += {'assets': plain_tests['assets'], 'saves': plain_tests['saves']}
