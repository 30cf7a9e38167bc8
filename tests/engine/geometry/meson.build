plain_tests += {
  'colliders': executable('test_colliders', 'test_colliders.c', dependencies: [support, weft_dep]),
}
benches += 'collision'
bench_sources += files('bench_collision.c')
