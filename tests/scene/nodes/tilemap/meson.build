foreach name : ['cell_geometry', 'collision', 'corpus_maps', 'map_files', 'slopes', 'depth']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep])}
endforeach
engine_tests += {'tile_drawing': executable('test_tile_drawing', 'test_tile_drawing.c',
                                            dependencies: [support, weft_dep])}

random_kinds += 'tilemap'
random_sources += files('random_tilemap.c')
benches += 'tilemap'
bench_sources += files('bench_tilemap.c')
plain_tests += {'artists_maps': executable('test_artists_maps', 'test_artists_maps.c',
                                           dependencies: [support, weft_dep, jansson])}
engine_tests += {'map_editors': executable('test_editors', 'test_editors.c',
                                           dependencies: [support, weft_dep])}
