project('giflib', 'c', version: '5.2', default_options: ['warning_level=0', 'werror=false'])
includes = include_directories('.', is_system: true)
library = static_library(
  'gif',
  'dgif_lib.c', 'egif_lib.c', 'gif_err.c', 'gif_hash.c', 'gifalloc.c', 'openbsd-reallocarray.c',
  'quantize.c',
  c_args: ['-w', '-Os', '-std=gnu11'],
)
meson.override_dependency('libgif', declare_dependency(link_with: library, include_directories: includes))
