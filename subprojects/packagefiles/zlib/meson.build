project('zlib', 'c', default_options: ['warning_level=0', 'werror=false'])
library = static_library(
  'z',
  'adler32.c', 'compress.c', 'crc32.c', 'deflate.c', 'inffast.c', 'inflate.c', 'inftrees.c',
  'trees.c', 'zutil.c',
  c_args: ['-w', '-DDYNAMIC_CRC_TABLE'],
)
meson.override_dependency('zlib', declare_dependency(
  link_with: library,
  include_directories: include_directories('.', is_system: true),
))
