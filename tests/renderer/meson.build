plain_tests += {
  'batcher': executable('test_batcher', 'test_batcher.c', dependencies: [support, internals]),
}
foreach name : ['commands', 'shaders', 'textures']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach

borrowed = executable('test_borrowed', 'test_borrowed.c', link_with: glad_layer,
                      dependencies: [support, weft_dep, glad, sdl])
engine_tests += {'borrowed': borrowed}
window_tests += {'borrowed': borrowed}
