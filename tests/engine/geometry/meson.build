plain_tests += {
  'colliders': executable('test_colliders', 'test_colliders.c', dependencies: [support, weft_dep]),
  'shelf_packer': executable('test_shelf_packer', 'test_shelf_packer.c', dependencies: [support, internals]),
}
benches += 'collision'
bench_sources += files('bench_collision.c')
