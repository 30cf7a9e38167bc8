project('harfbuzz', 'cpp', default_options: ['warning_level=0', 'werror=false'])
# Built so, it needs no C++ runtime. HB_TINY would lose kerning and Arabic shaping.
freetype = dependency('freetype2')
library = static_library(
  'harfbuzz',
  'src/harfbuzz.cc',
  cpp_args: [
    '-w', '-Os', '-fno-exceptions', '-fno-rtti', '-fno-threadsafe-statics', '-DHAVE_FREETYPE',
    '-DHB_NO_MT', '-DHB_NO_BUFFER_SERIALIZE', '-DHB_NO_BUFFER_VERIFY', '-DHB_NO_DRAW',
    '-DHB_NO_MATH', '-DHB_NO_PAINT', '-DHB_NO_CFF',
  ],
  dependencies: freetype,
)
meson.override_dependency('harfbuzz', declare_dependency(
  link_with: library,
  include_directories: include_directories('src', is_system: true),
  dependencies: freetype,
))
