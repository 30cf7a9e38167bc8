foreach name : ['assets', 'saves']
  plain_tests += {name: executable('test_' + name, 'test_' + name + '.c',
                                   dependencies: [support, weft_dep])}
endforeach
plain_tests += {
  'images': executable('test_images', 'test_images.c', dependencies: [support, weft_dep, jansson]),
  'file_paths': executable('test_file_paths', 'test_file_paths.c',
                           dependencies: [support, internals]),
}
window_tests += {'assets': plain_tests['assets'], 'saves': plain_tests['saves']}
