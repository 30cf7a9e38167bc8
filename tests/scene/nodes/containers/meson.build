random_sources += files('random_containers.c')
random_kinds += ['clip', 'layer', 'grid', 'parallax', 'hud', 'y_sort']
foreach name : ['clips', 'layers']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
