foreach name : ['cell_geometry', 'collision', 'corpus_maps', 'map_files']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep])}
endforeach
engine_tests += {'tile_drawing': executable('test_tile_drawing', 'test_tile_drawing.c',
                                            dependencies: [support, weft_dep])}

random_kinds += 'tilemap'
random_sources += files('random_tilemap.c')
benches += 'tilemap'
bench_sources += files('bench_tilemap.c')
