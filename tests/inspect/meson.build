foreach name, library : {'inspector': weft_dep, 'frame_dump': weft_dep, 'validation': internals}
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [support, library])
  test(name, program, env: test_environment, timeout: 600)
  test(name + '_gles', program, env: test_environment + {'WEFT_TEST_GLES': '1'}, timeout: 600)
endforeach

foreach name : ['explain', 'pages']
  test(name, files('test_' + name + '.sh'), env: test_environment, depends: weft_command, timeout: 600)
endforeach
if xvfb[0].found()
  test(
    'view',
    xvfb[0],
    args: [xvfb[1], xvfb[2], xvfb[3], files('test_view.sh')],
    env: test_environment,
    depends: weft_command,
    timeout: 600,
  )
endif
