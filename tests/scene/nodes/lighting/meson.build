engine_tests += {'lighting': executable('test_lighting', 'test_lighting.c', dependencies: [support, weft_dep])}
random_sources += files('random_lighting.c')
random_kinds += 'lighting'
bench_sources += files('bench_lighting.c')
benches += 'lighting'
