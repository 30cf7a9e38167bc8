plain_tests += {
  'random': executable('test_random', 'test_random.c', dependencies: [support, weft_dep]),
}
