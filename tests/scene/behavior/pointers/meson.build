plain_tests += {
  'pointer': executable('test_pointer', 'test_pointer.c', dependencies: [support, weft_dep]),
}
plain_tests += {
  'density': executable('test_density', 'test_density.c', dependencies: [support, internals]),
}
if xvfb[0].found()
  test('pointer_window', xvfb[0], args: [xvfb[1], xvfb[2], xvfb[3], files('test_window.sh')],
       env: test_environment, depends: weft_command, suite: 'tools', timeout: 600)
endif
