gestures = declare_dependency(include_directories: '.', dependencies: [support, weft_dep])

foreach name : ['state', 'replay', 'pointer']
  plain_tests += {'input_' + name: executable('test_' + name, 'test_@0@.c'.format(name),
                                              dependencies: gestures)}
endforeach
plain_tests += {
  'input_density': executable('test_density', 'test_density.c', dependencies: [support, internals]),
}
window_tests += {
  'input_devices': executable('test_devices', 'test_devices.c', dependencies: [gestures, sdl]),
}
