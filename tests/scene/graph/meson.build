foreach name : ['child_walks', 'effects', 'inheritance', 'nodes']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
random_sources += files('random_effects.c')
random_kinds += 'effects'
bench_sources += files('bench_effects.c')
benches += 'effects'
