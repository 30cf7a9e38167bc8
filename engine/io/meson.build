engine_sources += files(
  'assets.c', 'compression.c', 'document.c', 'fields.c', 'file.c', 'image.c', 'loader.c', 'mounts.c',
  'parse_number.c', 'path.c', 'plist.c', 'saves.c', 'string_builder.c', 'temporary_file.c', 'xml.c',
)
engine_libraries += [zlib, zstd, jansson, libplist, libxml]
