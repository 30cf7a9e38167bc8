project('cmocka', 'c', default_options: ['warning_level=0', 'werror=false'])
includes = include_directories('include', is_system: true)
library = static_library(
  'cmocka',
  'src/cmocka.c',
  c_args: ['-w', '-DHAVE_INTTYPES_H', '-DHAVE_MALLOC_H', '-DHAVE_SIGNAL_H', '-DHAVE_STRINGS_H'],
  include_directories: includes,
)
meson.override_dependency('cmocka',
                          declare_dependency(link_with: library, include_directories: includes))
