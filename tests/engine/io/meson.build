plain_tests += {
  'assets': executable('test_assets', 'test_assets.c', dependencies: [support, weft_dep]),
  'saves': executable('test_saves', 'test_saves.c', dependencies: [support, internals]),
  'images': executable('test_images', 'test_images.c', dependencies: [support, weft_dep, jansson]),
  'file_paths': executable('test_file_paths', 'test_file_paths.c',
                           dependencies: [support, internals]),
}
window_tests += {'assets': plain_tests['assets'], 'saves': plain_tests['saves']}
