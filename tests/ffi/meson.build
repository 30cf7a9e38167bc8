# An interpreter cannot load a library that was built with a sanitizer.
if get_option('default_library') != 'static' and get_option('b_sanitize') == 'none'
  test('luajit', files('test_luajit.sh'), args: weft, env: test_environment, timeout: 600)
  test('ctypes', find_program('python3'), args: [files('test_ctypes.py'), weft], timeout: 600)
endif
