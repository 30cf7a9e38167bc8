fixture_options = [
  has_webp_option,
  '-DHAS_AUDIO=@0@'.format(mixer.found().to_int()),
  '-DHAS_TRUETYPE=@0@'.format(has_truetype.to_int()),
  '-DHAS_SKELETONS=@0@'.format(get_option('skeletons').allowed().to_int()),
  '-DIS_SANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int()),
]
fixtures = declare_dependency(
  link_with: static_library('fixtures', 'fixtures.c', 'samples.c', 'sweep.c',
                            c_args: fixture_options, dependencies: [support, weft_dep]),
  compile_args: fixture_options,
  dependencies: [support, weft_dep],
)
foreach name : [
  'cut_files', 'disk', 'growth', 'habits', 'limits', 'live_reload', 'memory', 'memory_changes',
  'memory_tools',
]
  plain_tests += {'faults_' + name: executable('test_faults_' + name, 'test_' + name + '.c',
                                               dependencies: fixtures)}
endforeach
plain_tests += {'faults_samples': executable('test_faults_samples', 'test_samples.c', 'samples.c',
                                             c_args: fixture_options,
                                             dependencies: [support, internals])}
