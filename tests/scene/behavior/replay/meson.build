plain_tests += {
  'replay': executable('test_replay', 'test_replay.c', dependencies: [support, weft_dep]),
}
