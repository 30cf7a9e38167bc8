engine_sources += files(
  'assets.c', 'compression.c', 'document.c', 'empty_package.c', 'fields.c', 'file.c', 'image.c',
  'loader.c', 'package.c', 'parse_number.c', 'path.c', 'plist.c', 'saves.c', 'string_builder.c',
  'temporary_file.c', 'xml.c',
)
tiff = dependency('libtiff-4', version: '>= 4.5', required: get_option('tiff'), include_type: 'system')
engine_libraries += [zlib, zstd, tiff, jansson, libplist, libxml]
engine_sources += files(tiff.found() ? 'tiff_image.c' : 'no_tiff.c',
                        zstd.found() ? 'zstandard.c' : 'no_zstandard.c')
