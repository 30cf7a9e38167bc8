engine_tests += {
  'validation': executable('test_validation', 'test_validation.c', dependencies: [support, internals]),
}
