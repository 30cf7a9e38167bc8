plain_tests += {
  'assets': executable('test_assets', 'test_assets.c', dependencies: [support, weft_dep]),
  'package': executable('test_package', 'test_package.c', dependencies: [support, internals]),
  'saves': executable('test_saves', 'test_saves.c', dependencies: [support, internals]),
  'images': executable('test_images', 'test_images.c', dependencies: [support, weft_dep, jansson]),
  'file_paths': executable('test_file_paths', 'test_file_paths.c',
                           dependencies: [support, internals]),
  'optional_formats': executable(
    'test_optional_formats', 'test_optional_formats.c',
    meson.project_source_root() / 'engine/io/no_tiff.c',
    meson.project_source_root() / 'engine/io/no_webp.c',
    meson.project_source_root() / 'engine/io/no_zstandard.c',
    dependencies: [support, internals],
  ),
}
window_tests += {'assets': plain_tests['assets'], 'saves': plain_tests['saves']}
