engine_tests += {
  'nodes': executable('test_nodes', 'test_nodes.c', dependencies: [support, weft_dep]),
}
