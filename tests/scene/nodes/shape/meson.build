engine_tests += {
  'shapes': executable('test_shapes', 'test_shapes.c', dependencies: [support, weft_dep]),
}

random_kinds += ['shape', 'laid_out_sprite']
random_sources += files('random_shapes.c')
