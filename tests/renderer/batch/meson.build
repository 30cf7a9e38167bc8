plain_tests += {
  'batcher': executable('test_batcher', 'test_batcher.c', dependencies: [support, internals]),
}
