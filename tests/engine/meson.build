plain_tests += {
  'containers': executable('test_containers', 'test_containers.c', dependencies: [support, internals]),
  'images': executable('test_images', 'test_images.c', dependencies: [support, weft_dep, jansson]),
}
engine_tests += {
  'engines': executable('test_engines', 'test_engines.c', dependencies: [support, weft_dep]),
}
window_tests += {
  'own': executable('test_window', 'test_window.c', dependencies: [support, weft_dep, sdl]),
}
