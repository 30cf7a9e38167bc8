test('command', find_program('test_command.sh'), env: test_environment, depends: weft_command,
     timeout: 600)

if xvfb[0].found()
  sanitizers = get_option('b_sanitize') == 'none' ? '' : '-fsanitize=' + get_option('b_sanitize')
  foreach name : ['gallery', 'readme', 'tutorial']
    test(name, xvfb[0], args: [xvfb[1], xvfb[2], xvfb[3], files('test_' + name + '.sh')],
         env: test_environment + {'WEFT_TEST_CFLAGS': sanitizers}, depends: weft_command,
         suite: name == 'gallery' ? [] : 'source', timeout: 600, is_parallel: false)
  endforeach
endif
