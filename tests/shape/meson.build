foreach name : ['shapes', 'sprite_layouts']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach

random_kinds += ['shape', 'laid_out_sprite']
random_sources += files('random_shapes.c')
