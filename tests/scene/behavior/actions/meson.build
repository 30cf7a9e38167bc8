foreach name : ['actions', 'clock', 'runs']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep])}
endforeach
bench_sources += files('bench_actions.c')
benches += 'actions'
