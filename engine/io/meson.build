engine_sources += files(
  'aseprite.c', 'aseprite_blend.c', 'aseprite_flatten.c', 'aseprite_user_data.c', 'assets.c',
  'compression.c', 'document.c', 'empty_package.c', 'exif.c', 'fields.c', 'file.c', 'find_file.c',
  'foreign_formats.c', 'gif.c', 'gif_writer.c', 'image.c', 'jpeg_segments.c', 'loader.c', 'package.c',
  'parse_number.c', 'path.c', 'plist.c', 'png_chunks.c', 'pvr.c', 'pvrtc.c', 'saves.c', 'stb_formats.c',
  'string_builder.c', 'surface_files.c', 'temporary_file.c', 'xml.c',
)
tiff = dependency('libtiff-4', version: '>= 4.5', required: get_option('tiff'), include_type: 'system')
webp = dependency('libwebpdemux', required: get_option('webp'), include_type: 'system')
# An exported game only reads WebP.
webp_writer = []
foreach name : is_export or not webp.found() ? [] : ['libwebpmux', 'libwebp']
  webp_writer += dependency(name, include_type: 'system')
endforeach
gif = dependency('libgif', version: '>= 5.2', include_type: 'system')
engine_libraries += [zlib, zstd, tiff, webp, gif, jansson, libplist, libxml] + webp_writer
engine_sources += files(tiff.found() ? 'tiff_image.c' : 'no_tiff.c',
                        webp.found() ? 'webp.c' : 'no_webp.c',
                        webp_writer.length() > 0 ? 'webp_writer.c' : 'no_webp_writer.c',
                        zstd.found() ? 'zstandard.c' : 'no_zstandard.c')
