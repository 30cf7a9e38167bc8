project('libunibreak', 'c', default_options: ['warning_level=0', 'werror=false'])
library = static_library(
  'unibreak',
  'src/eastasianwidthdef.c', 'src/emojidef.c', 'src/linebreak.c', 'src/linebreakdata.c',
  'src/linebreakdef.c', 'src/unibreakdef.c',
  c_args: '-w',
)
meson.override_dependency('libunibreak', declare_dependency(
  link_with: library,
  include_directories: include_directories('src', is_system: true),
))
