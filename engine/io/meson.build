engine_sources += files(
  'assets.c', 'compression.c', 'document.c', 'fields.c', 'file.c', 'image.c', 'loader.c', 'mounts.c',
  'parse_number.c', 'path.c', 'plist.c', 'saves.c', 'string_builder.c', 'xml.c',
)
engine_libraries += [zlib, zstd, jansson, libplist, libxml]
