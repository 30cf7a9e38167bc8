if not get_option('skeletons').allowed()
  subdir_done()
endif
foreach name : ['playthrough', 'screens']
  plain_tests += {'swarm_' + name: executable('test_swarm_' + name, 'test_' + name + '.c', 'bot.c',
                                              dependencies: [support, demos_dep])}
endforeach
executable('record_swarm', 'record.c', 'bot.c', dependencies: demos_dep)
if xvfb[0].found()
  test('swarm_keys', xvfb[0], args: [xvfb[1], xvfb[2], xvfb[3], files('test_keys.sh')],
       env: test_environment, depends: weft_command, timeout: 600, is_parallel: false)
endif
bench_sources += files('bench_swarm.c')
benches += 'swarm'
