foreach name : ['sheets', 'corpus_sheets']
  engine_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                    dependencies: [support, weft_dep])}
endforeach
plain_tests += {
  'artists_images': executable('test_artists_images', 'test_artists_images.c', c_args: has_webp_option,
                               dependencies: [support, internals]),
}
foreach name : ['aseprite', 'saved_files']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c', c_args: has_webp_option,
                                   dependencies: [support, weft_dep])}
endforeach
