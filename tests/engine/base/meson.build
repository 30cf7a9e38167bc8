plain_tests += {
  'containers': executable('test_containers', 'test_containers.c', dependencies: [support, internals]),
}
