foreach name : ['image_atlas', 'shaders', 'textures']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep, sdl])}
endforeach
