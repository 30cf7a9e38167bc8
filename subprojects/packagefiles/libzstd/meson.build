project('libzstd', 'c', default_options: ['warning_level=0', 'werror=false'])
library = static_library(
  'zstd',
  'lib/common/entropy_common.c', 'lib/common/error_private.c', 'lib/common/fse_decompress.c',
  'lib/common/xxhash.c', 'lib/common/zstd_common.c', 'lib/decompress/huf_decompress.c',
  'lib/decompress/zstd_ddict.c', 'lib/decompress/zstd_decompress.c',
  'lib/decompress/zstd_decompress_block.c',
  c_args: ['-w', '-Os', '-DZSTD_DISABLE_ASM', '-DZSTD_NO_INLINE', '-DZSTD_TRACE=0'],
)
meson.override_dependency('libzstd', declare_dependency(
  link_with: library,
  include_directories: include_directories('lib', is_system: true),
))
