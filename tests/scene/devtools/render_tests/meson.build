program = executable('test_checks', 'test_checks.c', dependencies: [support, weft_dep])
test('checks', program, env: test_environment, timeout: 600)

test('render_tests', files('test_command.sh'), env: test_environment, depends: weft_command,
     suite: 'tools', timeout: 600)

# The manual's project needs this build's sanitizers to link with it.
sanitizers = get_option('b_sanitize') == 'none' ? '' : '-fsanitize=' + get_option('b_sanitize')
test(
  'manual',
  files('test_manual.sh'),
  args: 'an_installed_weft',
  suite: 'source',
  env: test_environment + {
    'WEFT_BUILD_ROOT': meson.global_build_root(),
    'CFLAGS': sanitizers,
    'LDFLAGS': sanitizers,
  },
  depends: weft_command,
  timeout: 600,
)
test('manual_subproject', files('test_manual.sh'), args: 'a_subproject', env: test_environment,
     suite: 'source', priority: 1, timeout: 600)
