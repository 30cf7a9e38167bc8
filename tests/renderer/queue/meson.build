engine_tests += {
  'blending': executable('test_blending', 'test_blending.c', dependencies: [support, weft_dep]),
  'commands': executable('test_commands', 'test_commands.c', dependencies: [support, weft_dep]),
  'uniforms': executable('test_uniforms', 'test_uniforms.c', dependencies: [support, weft_dep]),
}
