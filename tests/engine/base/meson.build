plain_tests += {
  'containers': executable('test_containers', 'test_containers.c', dependencies: [support, internals]),
  'services': executable('test_services', 'test_services.c', dependencies: [support, internals]),
}
