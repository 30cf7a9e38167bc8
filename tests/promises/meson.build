test('api', files('test_api.sh'), env: test_environment, depends: weft_command, suite: 'source',
     timeout: 600)
samples = executable(
  'test_samples', 'test_samples.c',
  c_args: '-DHAS_SKELETONS=@0@'.format(get_option('skeletons').allowed().to_int()),
  dependencies: [support, weft_dep],
)
test('samples', samples, env: test_environment, timeout: 600)
