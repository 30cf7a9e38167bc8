engine_tests += {
  'shapes': executable('test_shapes', 'test_shapes.c', dependencies: [support, weft_dep]),
  'stretched_shapes': executable(
    'test_stretched_shapes', 'test_stretched_shapes.c', dependencies: [support, weft_dep]),
}

random_kinds += ['shape', 'laid_out_sprite']
random_sources += files('random_shapes.c')
