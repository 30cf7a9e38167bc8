engine_tests += {'immediate': executable('test_immediate', 'test_immediate.c', dependencies: [support, weft_dep])}
random_sources += files('random_immediate.c')
random_kinds += 'immediate'
bench_sources += files('bench_immediate.c')
benches += 'immediate'
