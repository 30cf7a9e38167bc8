foreach name : ['actions', 'action_values', 'clock', 'endless', 'follow_snap', 'interpolation',
                'large_actions', 'runs']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep, sdl])}
endforeach
bench_sources += files('bench_actions.c')
benches += 'actions'
