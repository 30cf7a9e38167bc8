engine_tests += {
  'debug': executable('test_debug', 'test_debug.c', dependencies: [support, weft_dep]),
}
