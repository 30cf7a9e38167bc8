foreach name : ['particles', 'emitter_files', 'trails', 'scene_keys']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach

random_kinds += ['particles', 'trail']
random_sources += files('random_particles.c')
benches += 'particles'
bench_sources += files('bench_particles.c')
