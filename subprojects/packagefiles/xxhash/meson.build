project('xxhash', 'c', default_options: ['warning_level=0', 'werror=false'])
meson.override_dependency('libxxhash', declare_dependency(
  link_with: static_library('xxhash', 'xxhash.c', c_args: ['-w', '-DXXH_NO_XXH3']),
  include_directories: include_directories('.', is_system: true),
))
