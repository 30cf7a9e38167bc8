plain_tests += {
  'geometry': executable('test_geometry', 'test_geometry.c', dependencies: [support, weft_dep]),
  'random': executable('test_random', 'test_random.c', dependencies: [support, weft_dep]),
  'simd': executable('test_simd', 'test_simd.c', dependencies: [support, weft_dep]),
  'sincos': executable('test_sincos', 'test_sincos.c', dependencies: [support, internals]),
}
