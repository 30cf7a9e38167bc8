engine_tests += {
  'commands': executable('test_commands', 'test_commands.c', dependencies: [support, weft_dep]),
}
