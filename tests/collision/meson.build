foreach name : ['colliders', 'terrain']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep])}
endforeach

benches += 'collision'
bench_sources += files('bench_collision.c')
