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
if xvfb[0].found()
  test('input_window', xvfb[0], args: [xvfb[1], xvfb[2], xvfb[3], files('test_window.sh')],
       env: test_environment, depends: weft_command, timeout: 600)
endif
