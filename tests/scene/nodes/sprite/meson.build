foreach name : ['animation', 'sprites', 'sprite_layouts']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
