foreach name : ['checks', 'suites']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c', dependencies: [support, weft_dep])}
endforeach
engine_tests += {'blame': executable('test_blame', 'test_blame.c', dependencies: [support, weft_dep])}

if not is_export and dependency('egl', required: false).found()
  # SDL finds the functions that this lacks in the library that it links.
  two_devices = shared_module('two_devices', 'two_devices.c', link_args: ['-Wl,--no-as-needed', '-lEGL'],
                              override_options: ['b_sanitize=none'],
                              c_args: cc.get_supported_arguments('-fno-sanitize=all'))
  open_engine = executable('open_engine', 'open_engine.c', dependencies: weft_dep)
  test('device', files('test_device.sh'), depends: [weft_command, two_devices, open_engine], suite: 'source',
       env: test_environment + {'TWO_DEVICES': two_devices.full_path(), 'OPEN_ENGINE': open_engine.full_path()})
endif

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
     depends: weft_command, suite: 'source', priority: 1, timeout: 600)
