plain_tests += {
  'input': executable('test_input', 'test_input.c', dependencies: [support, weft_dep]),
}
engine_tests += {
  'engines': executable('test_engines', 'test_engines.c', dependencies: [support, weft_dep]),
}
foreach name : ['devices', 'pacing', 'text_input', 'window']
  window_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep, sdl])}
endforeach
