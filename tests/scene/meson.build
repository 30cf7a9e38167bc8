foreach name : ['director']
  program = executable('test_' + name, 'test_' + name + '.c', dependencies: [support, weft_dep])
  test(name, program, env: test_environment, timeout: 600)
  test(name + '_gles', program, env: test_environment + {'WEFT_TEST_GLES': '1'}, timeout: 600)
endforeach
